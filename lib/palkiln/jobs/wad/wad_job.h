#pragma once

#include <vector>

#include "palkiln/options/picture_options.h"
#include "palkiln/plan/plan.h"

namespace palkiln {

/// A PWAD for Doom's family, or a WAD2 for Quake.
struct WadJob {
  std::vector<Path> inputs;  ///< Folders.
  Path output;
  Path iwad;
  bool tall_patches = false;
  PaletteOptions palette;  ///< That of `iwad`, if it names none.
  ConvertOptions convert;
};

OptionList options_of(WadJob& job);
Plan plan(const WadJob& job, const PlanContext& context);

}  // namespace palkiln
