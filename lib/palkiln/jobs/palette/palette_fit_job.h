#pragma once

#include <vector>

#include "palkiln/colormap/colormap.h"
#include "palkiln/jobs/palette/palette_jobs.h"
#include "palkiln/options/picture_options.h"

namespace palkiln {

/// Makes a palette from pictures.
struct PaletteFitJob {
  std::vector<Path> inputs;
  PaletteOutput output;
  int colors = kPaletteSize;
  IndexSet keep;
  PaletteOptions palette;  ///< Needed for `keep`, and for pictures that hold no colours.
  ColormapOptions shading;
  ConvertOptions convert;
};

OptionList options_of(PaletteFitJob& job);
Plan plan(const PaletteFitJob& job, const PlanContext& context);

}  // namespace palkiln
