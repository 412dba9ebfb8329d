#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "palkiln/color/srgb.h"
#include "palkiln/options.h"
#include "palkiln/values.h"

namespace palkiln {

/// A texture in true colour, as `levels[level][layer]`.
using RgbaLevels = std::vector<std::vector<RgbaImage>>;

inline Size level_size(Size size, int level) {
  level = std::min(level, 30);
  return {std::max(1, size.width >> level), std::max(1, size.height >> level)};
}

inline Point point_of(const Origin& origin, Size size) {
  const auto* anchor = std::get_if<Anchor>(&origin);
  if (anchor == nullptr) return std::get<Point>(origin);
  return {size.width / 2, *anchor == Anchor::kCenter ? size.height / 2 : size.height};
}

/// The number of levels down to 1x1.
int full_level_count(Size size);

/// The same picture with `key` for its holes. Requires that no solid pixel has that index.
IndexedImage with_key(IndexedImage image, std::uint8_t key);

/// All 256 entries, opaque.
std::vector<Rgba8> colors_of(const Palette& palette);

/// The picture as it looks, in `colors` that cover every index used.
RgbaImage to_rgba(const IndexedImage& image, std::span<const Rgba8> colors);

}  // namespace palkiln
