// The raycaster's speed on one core, and what streaming costs over a long run at top speed.

#include <algorithm>
#include <ctime>

#include <sys/resource.h>

#include "palkiln/jobs/preview/stage.h"
#include "palkiln/palkiln.h"
#include "palkiln/sources/palette_source.h"

namespace palkiln {
namespace {

// The time for which this thread has run, so that other programs do not show in the worst frame.
double cpu_microseconds() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return 1e6 * static_cast<double>(time.tv_sec) + 1e-3 * static_cast<double>(time.tv_nsec);
}

long peak_kilobytes() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return usage.ru_maxrss;
}

void run_walk(const Scene& scene, bool streams) {
  constexpr int kFrames = 10'000;
  constexpr double kFrameSeconds = 1.0 / 60;
  constexpr double kTopSpeed = 10;
  Viewpoint view;
  MapStream map({}, view.camera.position);
  std::vector<double> loading(kFrames);
  double drawing = 0;
  std::size_t missing = 0;
  long early_peak = 0;
  for (int frame = 0; frame < kFrames; ++frame) {
    view.camera.degrees = 200 + frame * 0.01;
    const Vector2 velocity = view.camera.forward() * kTopSpeed;
    view.camera.position = view.camera.position + velocity * kFrameSeconds;
    const double start = cpu_microseconds();
    streams ? static_cast<void>(map.update(view.camera.position, velocity, kFrameSeconds))
            : map.load_view(view.camera.position);
    loading[frame] = cpu_microseconds() - start;
    missing += render(scene, map, view).missing_tiles;
    drawing += cpu_microseconds() - start - loading[frame];
    if (frame == kFrames / 10) early_peak = peak_kilobytes();
  }
  std::ranges::sort(loading);
  fmt::print(
      "  {}: {:.0f} frames a second, {} missing tiles, memory +{} kB; loading {:.0f} us at the "
      "99th percentile, {:.0f} us at worst\n",
      streams ? "streamed" : "whole chunks at once", 1e6 * kFrames / drawing, missing,
      peak_kilobytes() - early_peak, loading[kFrames * 99 / 100], loading.back());
}

// A jump leaves nothing of the view loaded, so the stream has to spend its budget.
void run_jumps(double view_distance) {
  MapStream map({.view_distance = view_distance}, {});
  std::vector<double> loading(200);
  for (int jump = 0; jump < std::ssize(loading); ++jump) {
    const double start = cpu_microseconds();
    map.update({1000.0 * (jump + 1), 0}, {}, 1.0 / 60);
    loading[jump] = cpu_microseconds() - start;
  }
  std::ranges::sort(loading);
  fmt::print(
      "  after a jump, seeing {} tiles far: loading {:.0f} us at the median, {:.0f} us at worst\n",
      view_distance, loading[loading.size() / 2], loading.back());
}

}  // namespace
}  // namespace palkiln

int main(int argc, char** argv) {
  using namespace palkiln;
  const Stage stage =
      load_stage({.sprites = {argv + 1, argv + argc}}, load_palette(PaletteOptions{"desert"}));
  for (const bool streams : {true, false}) run_walk(stage.scenes[0], streams);
  for (const double view_distance : {16, 128}) run_jumps(view_distance);
}
