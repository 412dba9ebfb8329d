#pragma once

#include "palkiln/colormap/colormap.h"
#include "palkiln/options/options.h"
#include "palkiln/plan/plan.h"

namespace palkiln {

/// What an edit did to a palette and its colormap.
struct PaletteDiffJob {
  Path before;
  PaletteOptions after;  ///< All but its file holds for both.
  Path output;           ///< A picture, if not empty.
  ColormapOptions colormap;
};

OptionList options_of(PaletteDiffJob& job);
Plan plan(const PaletteDiffJob& job);

}  // namespace palkiln
