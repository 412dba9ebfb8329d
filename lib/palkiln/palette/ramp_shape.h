#pragma once

#include <optional>
#include <vector>

#include "palkiln/values.h"

namespace palkiln {

/// `length` colours as an artist would draw them around `shape.color`, which is one of them. They
/// go from light to dark, unless `shape.lightness` rises. Requires that the two ends of any
/// `shape.lightness` differ, and `fits_its_lightness`.
std::vector<Srgb8> draw_ramp(const RampShape& shape, int length, std::optional<double> shadow_hue,
                             int bits = 8);

/// False if the colour is plainly lighter or darker than both ends of the ramp.
bool fits_its_lightness(const RampShape& shape);

}  // namespace palkiln
