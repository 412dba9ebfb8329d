#pragma once

#include <optional>

#include "palkiln/color/metric.h"
#include "palkiln/image/raster.h"
#include "palkiln/palette/palette.h"

namespace palkiln {

enum class BlendMode { kAlpha, kAdd, kMultiply };

struct BlendOptions {
  BlendMode mode = BlendMode::kAlpha;
  /// Of the foreground, from 0 to 1. If not given: 0.66 for kAlpha, and otherwise 1.
  std::optional<double> opacity;
  Metric metric = Metric::kOklabTuned;
};

/// `at(foreground, background)` is the usable entry nearest to the two blended, on their sRGB
/// values as engines do it. If one of them is the transparent index, it is the other.
Raster<std::uint8_t> make_blend_table(const Palette& palette, const BlendOptions& options = {});

}  // namespace palkiln
