#pragma once

#include <optional>
#include <string>

#include "palkiln/colormap/blend.h"
#include "palkiln/options/options.h"
#include "palkiln/plan/plan.h"

namespace palkiln {

/// The translucency table.
struct BlendJob {
  Path output;
  std::string format;  ///< "raw", "png" or "c"; if empty, by the output's extension.
  BlendMode mode = BlendMode::kAlpha;
  std::optional<double> opacity;  ///< The engine's usual one, if not given.
  PaletteOptions palette;
  Metric metric = Metric::kOklabTuned;
};

OptionList options_of(BlendJob& job);
Plan plan(const BlendJob& job);

}  // namespace palkiln
