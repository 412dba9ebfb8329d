
#include "palkiln/formats/png/png.h"
#include "palkiln/jobs/bound_job.h"
#include "palkiln/jobs/preview/stage.h"
#include "palkiln/options/preview_options.h"
#include "palkiln/plan/plan.h"

namespace palkiln {

/// The assets in a raycaster.
struct PreviewJob {
  Path output;
  int frames = 1;  ///< More make an animation of a walk.
  PreviewOptions view;
};

namespace {

constexpr int kFramesPerSecond = 20;

// Goes straight on, and turns right for as long as a wall is ahead.
void walk(Camera& camera, const MapStream& map) {
  const auto is_blocked = [&](double distance) {
    const Vector2 ahead = camera.position + camera.forward() * distance;
    return map.at(whole(ahead.x), whole(ahead.y)).kind == Tile::Kind::kWall;
  };
  if (is_blocked(0.5) || is_blocked(1.5)) camera.degrees += 6;
  if (!is_blocked(0.5) && !is_blocked(0.1))
    camera.position = camera.position + camera.forward() * 0.1;
}

Product make_preview(const PreviewJob& job, const LoadedPalette& loaded,
                     const Selection& selection) {
  const Stage stage = load_stage(job.view, loaded, selection);
  const Palette& palette = loaded.palette;
  Viewpoint viewpoint = viewpoint_of(job.view);
  Camera& camera = viewpoint.camera;
  MapStream map({.seed = job.view.seed, .view_distance = job.view.view_distance}, camera.position);
  const auto frame = [&](int number) {
    if (number > 0) walk(camera, map);
    map.load_view(camera.position);
    viewpoint.seconds = 1.0 * number / kFramesPerSecond;
    return render(stage, map, viewpoint);
  };
  return {.files = {{job.output, job.frames == 1 ? encode_png(frame(0), palette)
                                                 : encode_animated_png(job.frames, kFramesPerSecond,
                                                                       palette, frame)}},
          .warnings = stage.warnings,
          .summary = fmt::format("drew {} in {}", count_of(job.frames, "frame"),
                                 job.output.generic_string()),
          .figures = {{"output", job.output.generic_string()}, {"frames", job.frames}}};
}

}  // namespace

OptionList options_of(PreviewJob& job) {
  OptionList list;
  list.output("FILE", job.output, "The picture to write, as .png");
  list.integer("frames", job.frames, 1, 100'000, "More than one make an animated PNG of a walk");
  add_preview_options(list, job.view);
  return list;
}

Plan plan(const PreviewJob& job, const PlanContext& context) {
  check_extension(job.output, ".png");
  const LoadedPalette loaded = load_palette(job.view.palette);
  Step step{files_of(job.view, loaded.palette, context.selection), job.output,
            [=] { return make_preview(job, loaded, context.selection); }};
  step.variant = spell_ranges(job.view.names->defined);
  return single_step(loaded, std::move(step));
}

std::vector<Path> further_sources(const PreviewJob& job) { return further_sources(job.view); }

BoundJob bind_preview_job() { return bind_job<PreviewJob>(); }

}  // namespace palkiln
