#include "palkiln/jobs/job_kinds.h"

#include <algorithm>
#include <array>

#include "palkiln/base/names.h"
#include "palkiln/jobs/atlas/atlas_job.h"
#include "palkiln/jobs/blend_job.h"
#include "palkiln/jobs/blender_job.h"
#include "palkiln/jobs/colormap_job.h"
#include "palkiln/jobs/compare/compare_job.h"
#include "palkiln/jobs/compose_job.h"
#include "palkiln/jobs/convert_job.h"
#include "palkiln/jobs/palette/palette_diff_job.h"
#include "palkiln/jobs/palette/palette_edit_job.h"
#include "palkiln/jobs/palette/palette_fit_job.h"
#include "palkiln/jobs/palette/palette_remap_job.h"
#include "palkiln/jobs/palette/palette_tune_job.h"
#include "palkiln/jobs/preview/preview_job.h"
#include "palkiln/jobs/swap_job.h"
#include "palkiln/jobs/wad/wad_job.h"

namespace palkiln {
namespace {

template <class Job>
BoundJob make() {
  return bind_job<Job>();
}

constexpr auto kKinds = std::to_array<Named<BoundJob (*)()>>({
    {"blender", bind_blender_job},
    {"convert", make<ConvertJob>},
    {"compose", make<ComposeJob>},
    {"colormap", make<ColormapJob>},
    {"compare", make<CompareJob>},
    {"atlas", make<AtlasJob>},
    {"blend", make<BlendJob>},
    {"swap", make<SwapJob>},
    {"wad", make<WadJob>},
    {"preview", make<PreviewJob>},
    {"palette-show", make<PaletteShowJob>},
    {"palette-convert", make<PaletteConvertJob>},
    {"palette-diff", make<PaletteDiffJob>},
    {"palette-edit", make<PaletteEditJob>},
    {"palette-tune", make<PaletteTuneJob>},
    {"palette-fit", make<PaletteFitJob>},
    {"palette-lut", make<PaletteLutJob>},
    {"palette-remap", make<PaletteRemapJob>},
});

}  // namespace

void add_selection_options(OptionList& options, Selection& selection, bool cuts) {
  const auto as_text = [](std::string_view text) { return std::string(text); };
  options.begin_group("Finding pictures");
  options.add_each("skip", selection.skip, Syntax<std::string>{"GLOB", as_text, as_text},
                   "Leave out the files and folders that match, as '*_old.png' or drafts");
  if (!cuts) return;
  options.add("grid", selection.cutting.grid, size_syntax(),
              "Cut each picture into cells of this size: NAME_0001 and so on");
  options.flag("all-frames", selection.cutting.all_frames,
               "Take every frame of a GIF, an animated PNG or an Aseprite file");
}

std::vector<std::string> job_kinds() {
  std::vector<std::string> names;
  names.reserve(kKinds.size());
  for (const auto& kind : kKinds) names.emplace_back(kind.name);
  return names;
}

BoundJob make_job(std::string_view kind) {
  return std::ranges::find(kKinds, kind, &Named<BoundJob (*)()>::name)->value();
}

}  // namespace palkiln
