#include "palkiln/image/trim.h"

#include <algorithm>

#include "palkiln/image/raster_ops.h"

namespace palkiln {

Rect trimmed_area(const IndexedImage& image) {
  Point first{image.width, image.height};
  Point last{-1, -1};
  for (int y = 0; y < image.height; ++y) {
    int left = 0;
    while (left < image.width && image.is_hole(left, y)) ++left;
    if (left == image.width) continue;
    int right = image.width - 1;
    while (image.is_hole(right, y)) --right;
    first = {std::min(first.x, left), std::min(first.y, y)};
    last = {std::max(last.x, right), y};
  }
  if (last.y < 0) return {0, 0, 1, 1};
  return Rect{first.x, first.y, last.x + 1 - first.x, last.y + 1 - first.y};
}

IndexedImage reframe(const IndexedImage& image, Rect area) {
  IndexedImage result(crop<std::uint8_t>(image, area));
  result.origin = image.origin.value_or(Point{}) - area.corner();
  const Raster<std::uint8_t> none(image.holes.empty() ? image.size() : Size{});
  result.holes = crop<std::uint8_t>(image.holes.empty() ? none : image.holes, area, 1);
  result.drop_unused_holes();
  return result;
}

}  // namespace palkiln
