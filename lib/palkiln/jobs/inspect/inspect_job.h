#pragma once

#include "palkiln/colormap/colormap.h"
#include "palkiln/formats/decoding.h"
#include "palkiln/options/options.h"
#include "palkiln/plan/plan.h"

namespace palkiln {

/// Says what is in files.
struct InspectJob {
  std::vector<Path> inputs;
  PaletteOptions palette;    ///< If it names one, textures and colormaps are held against it.
  ColormapOptions lighting;  ///< The light that colormaps are meant to show.
  ReadOptions read;
};

OptionList options_of(InspectJob& job);
Plan plan(const InspectJob& job);

}  // namespace palkiln
