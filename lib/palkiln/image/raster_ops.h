// Ways to make one raster of another.
#pragma once

#include <algorithm>

#include "palkiln/values.h"

namespace palkiln {

/// The smallest rectangle that holds both.
inline Rect joined(Rect one, Rect other) {
  const Point corner{std::min(one.x, other.x), std::min(one.y, other.y)};
  return {corner.x, corner.y, std::max(one.right(), other.right()) - corner.x,
          std::max(one.bottom(), other.bottom()) - corner.y};
}

/// Copies `source` onto `target` with its top-left corner at `corner`, as far as it fits.
template <class Pixel>
void paste(const Raster<Pixel>& source, Raster<Pixel>& target, Point corner) {
  const int left = std::max(corner.x, 0);
  const int count = std::min(corner.x + source.width, target.width) - left;
  const int bottom = std::min(corner.y + source.height, target.height);
  for (int y = std::max(corner.y, 0); y < bottom && count > 0; ++y) {
    std::copy_n(&source.at(left - corner.x, y - corner.y), count, &target.at(left, y));
  }
}

/// The pixels of `area`. Wherever `area` leaves the source, the pixel is `outside`.
template <class Pixel>
Raster<Pixel> crop(const Raster<Pixel>& source, Rect area, Pixel outside = {}) {
  Raster<Pixel> result(area.size(), outside);
  paste(source, result, Point{} - area.corner());
  return result;
}

/// A raster of `pixel_at(x, y)`.
template <class Function>
auto generate(Size size, Function pixel_at) {
  Raster<decltype(pixel_at(0, 0))> result(size);
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) result.at(x, y) = pixel_at(x, y);
  }
  return result;
}

/// Rows become columns.
template <class Pixel>
Raster<Pixel> transpose(const Raster<Pixel>& source) {
  return generate({source.height, source.width}, [&](int x, int y) { return source.at(y, x); });
}

}  // namespace palkiln
