#pragma once

#include "palkiln/formats/decoding.h"
#include "palkiln/options/options.h"
#include "palkiln/plan/plan.h"

namespace palkiln {

/// Says what is in files.
struct InspectJob {
  std::vector<Path> inputs;
  PaletteOptions palette;  ///< If it names one, textures and colormaps are held against it.
  Srgb8 fade = kBlack;     ///< What colormaps are meant to fade to.
  ReadOptions read;
};

OptionList options_of(InspectJob& job);
Plan plan(const InspectJob& job);

}  // namespace palkiln
