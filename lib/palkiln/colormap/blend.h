#pragma once

#include <optional>

#include "palkiln/color/metric.h"
#include "palkiln/image/raster.h"
#include "palkiln/palette/palette.h"

namespace palkiln {

enum class BlendMode { kAlpha, kAdd, kMultiply };

struct BlendOptions {
  BlendMode mode = BlendMode::kAlpha;
  /// The foreground's opacity, from 0 to 1. If not given: 0.66 for kAlpha, and otherwise 1.
  std::optional<double> opacity;
  Metric metric = Metric::kOklabTuned;
};

/// A blend table: `at(foreground, background)` is the usable entry nearest to the blend of the two,
/// made on sRGB values as engines do. An index blended with the transparent index stays itself.
Raster<std::uint8_t> make_blend_table(const Palette& palette, const BlendOptions& options = {});

}  // namespace palkiln
