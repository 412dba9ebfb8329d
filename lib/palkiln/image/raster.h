#pragma once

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

  // These check no bounds.
  Pixel& at(int x, int y) { return pixels[offset(x, y)]; }
  const Pixel& at(int x, int y) const { return pixels[offset(x, y)]; }
  std::span<Pixel> row(int y) { return std::span(pixels).subspan(offset(0, y), width); }
  std::span<const Pixel> row(int y) const { return std::span(pixels).subspan(offset(0, y), width); }
  std::size_t offset(int x, int y) const { return static_cast<std::size_t>(y) * width + x; }

  bool operator==(const Raster&) const = default;
};

}  // namespace palkiln
