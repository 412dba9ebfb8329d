#pragma once

#include <optional>
#include <vector>

#include "palkiln/values.h"

namespace palkiln {

/// A ramp of `length` colours as an artist would draw it around `shape.color`, which is one of
/// them. The colours go from light to dark, unless `shape.lightness` rises. Requires
/// `fits_its_lightness(shape)`, and that the two ends of any `shape.lightness` differ.
std::vector<Srgb8> draw_ramp(const RampShape& shape, int length, std::optional<double> shadow_hue,
                             int bits = 8);

/// False if `shape.color` is plainly lighter or darker than both ends of `shape.lightness`.
bool fits_its_lightness(const RampShape& shape);

}  // namespace palkiln
