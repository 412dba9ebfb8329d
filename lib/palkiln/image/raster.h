#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <vector>

namespace palkiln {

/// In pixels, right and down.
struct Point {
  int x = 0, y = 0;

  friend Point operator+(Point p, Point q) { return {p.x + q.x, p.y + q.y}; }
  friend Point operator-(Point p, Point q) { return {p.x - q.x, p.y - q.y}; }
  auto operator<=>(const Point&) const = default;
};

struct Size {
  int width = 0, height = 0;

  std::size_t area() const { return static_cast<std::size_t>(width) * height; }
  auto operator<=>(const Size&) const = default;
};

struct Rect {
  int x = 0, y = 0, width = 0, height = 0;

  int right() const { return x + width; }
  int bottom() const { return y + height; }
  Point corner() const { return {x, y}; }
  Size size() const { return {width, height}; }
  auto operator<=>(const Rect&) const = default;
};

/// A grid of pixels, top row first, without padding.
template <class Pixel>
struct Raster {
  int width = 0;
  int height = 0;
  std::vector<Pixel> pixels;

  Raster() = default;
  explicit Raster(Size size, Pixel fill = {})
      : width(size.width), height(size.height), pixels(size.area(), fill) {}

  Size size() const { return {width, height}; }
  bool empty() const { return pixels.empty(); }
  bool contains(int x, int y) const { return x >= 0 && y >= 0 && x < width && y < height; }

  Pixel& at(int x, int y) { return pixels[offset(x, y)]; }
  const Pixel& at(int x, int y) const { return pixels[offset(x, y)]; }
  std::span<Pixel> row(int y) { return std::span(pixels).subspan(offset(0, y), width); }
  std::span<const Pixel> row(int y) const { return std::span(pixels).subspan(offset(0, y), width); }
  std::size_t offset(int x, int y) const { return static_cast<std::size_t>(y) * width + x; }

  bool operator==(const Raster&) const = default;
};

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

/// The pixels of `area`, which is `outside` wherever it leaves the source.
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
