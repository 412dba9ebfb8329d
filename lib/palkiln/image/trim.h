#pragma once

#include <optional>

#include "palkiln/image/image.h"

namespace palkiln {

/// The smallest rectangle that holds every pixel that is no hole; nothing if all are holes.
std::optional<Rect> solid_bounds(const IndexedImage& image);

/// The pixels of `area`, with holes where it leaves the picture. The origin keeps its place among
/// the pixels; an unset one becomes the old top-left corner.
IndexedImage reframe(const IndexedImage& image, Rect area);

/// Cuts off empty borders, as `reframe` does. A wholly empty picture becomes one hole.
IndexedImage trim(const IndexedImage& image);

}  // namespace palkiln
