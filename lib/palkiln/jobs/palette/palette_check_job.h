#pragma once

#include <vector>

#include "palkiln/colormap/colormap.h"
#include "palkiln/formats/decoding.h"
#include "palkiln/options/options.h"
#include "palkiln/plan/plan.h"

namespace palkiln {

/// Looks for what is wasted in a palette, and what is missing.
struct PaletteCheckJob {
  /// Pictures; the first is the palette, if `palette` names none.
  std::vector<Path> inputs;
  PaletteOptions palette;
  ColormapOptions colormap;
  ReadOptions read;
};

OptionList options_of(PaletteCheckJob& job);
Plan plan(const PaletteCheckJob& job, const PlanContext& context);

}  // namespace palkiln
