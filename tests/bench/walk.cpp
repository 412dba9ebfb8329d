// The raycaster's speed on one core, and what streaming costs over a long run at top speed.

#include <algorithm>
#include <chrono>

#include <sys/resource.h>

#include "palkiln/jobs/preview/stage.h"
#include "palkiln/palkiln.h"
#include "palkiln/sources/palette_source.h"

namespace palkiln {
namespace {

using Clock = std::chrono::steady_clock;

double microseconds_since(Clock::time_point start) {
  return std::chrono::duration<double, std::micro>(Clock::now() - start).count();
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
  MapStream map({.workers = streams ? 1 : 0}, view.camera.position);
  std::vector<double> loading(kFrames);
  double drawing = 0;
  std::size_t missing = 0;
  long early_peak = 0;
  for (int frame = 0; frame < kFrames; ++frame) {
    view.camera.degrees = 200 + frame * 0.01;
    const Vector2 velocity = view.camera.forward() * kTopSpeed;
    view.camera.position = view.camera.position + velocity * kFrameSeconds;
    const auto start = Clock::now();
    streams ? static_cast<void>(map.update(view.camera.position, velocity, kFrameSeconds))
            : map.load_view(view.camera.position);
    loading[frame] = microseconds_since(start);
    missing += render(scene, map, view).missing_tiles;
    drawing += microseconds_since(start) - loading[frame];
    if (frame == kFrames / 10) early_peak = peak_kilobytes();
  }
  std::ranges::sort(loading);
  fmt::print(
      "  {}: {:.0f} frames a second, {} missing tiles, memory +{} kB; loading {:.0f} us at the "
      "99th percentile, {:.0f} us at worst\n",
      streams ? "streamed" : "whole chunks at once", 1e6 * kFrames / drawing, missing,
      peak_kilobytes() - early_peak, loading[kFrames * 99 / 100], loading.back());
}

}  // namespace
}  // namespace palkiln

int main(int argc, char** argv) {
  using namespace palkiln;
  const Stage stage =
      load_stage({.sprites = {argv + 1, argv + argc}}, load_palette(PaletteOptions{"desert"}));
  for (const bool streams : {true, false}) run_walk(stage.scenes[0], streams);
}
