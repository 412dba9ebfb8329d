#pragma once

#include <string>
#include <vector>

#include "palkiln/options/options.h"
#include "palkiln/options/palette_options.h"
#include "palkiln/palette/ramp_pair.h"
#include "palkiln/plan/plan.h"

namespace palkiln {

/// The 256 bytes with which an engine draws one ramp as another.
struct SwapJob {
  Path output;
  std::string format;  ///< "raw", "png" or "c"; if empty, by the output's extension.
  std::vector<RampPair> map;
  PaletteOptions palette;
};

OptionList options_of(SwapJob& job);
Plan plan(const SwapJob& job);

}  // namespace palkiln
