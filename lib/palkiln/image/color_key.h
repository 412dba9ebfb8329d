#pragma once

#include <algorithm>
#include <cstdlib>

#include "palkiln/values.h"

namespace palkiln {

/// True if two colours differ no more than a lossy save changes a flat backdrop.
inline bool is_nearly(Srgb8 one, Srgb8 other) {
  constexpr int kNoise = 8;
  return std::max({std::abs(one.r - other.r), std::abs(one.g - other.g),
                   std::abs(one.b - other.b)}) <= kNoise;
}

/// Marks the pixels of the colour `key`, and the pixels into which a lossy save has blurred it. A
/// blurred pixel touches the key or another blurred pixel, and is nearer to the key than to any
/// colour of the palette.
std::vector<bool> find_keyed_pixels(const Raster<Rgba8>& image, Srgb8 key, const Palette& palette);

}  // namespace palkiln
