#include "palkiln/image/color_key.h"

#include <map>

namespace palkiln {
namespace {

int squared_gap(Srgb8 one, Srgb8 other) {
  const int r = one.r - other.r, g = one.g - other.g, b = one.b - other.b;
  return r * r + g * g + b * b;
}

}  // namespace

std::vector<bool> find_keyed_pixels(const Raster<Rgba8>& image, Srgb8 key, const Palette& palette) {
  // A vivid key is far from the colours of any art, so it may take in colours that are far off. Art
  // may lie very close to a dull key such as black.
  const bool is_loud = std::max({key.r, key.g, key.b}) - std::min({key.r, key.g, key.b}) > 160;
  const int reach = is_loud ? 110 : 14;
  const auto is_near = [&](Srgb8 color) {
    const int gap = squared_gap(color, key);
    return gap <= reach * reach && std::ranges::none_of(palette.colors, [&](Srgb8 entry) {
             return entry != key && squared_gap(color, entry) <= gap;
           });
  };

  // In a JPEG even the middle of the backdrop may be a step or two off.
  std::map<Srgb8, std::size_t> counts{{key, 0}};
  for (const Rgba8 pixel : image.pixels) {
    if (pixel.rgb() != key && squared_gap(pixel.rgb(), key) <= 12) ++counts[pixel.rgb()];
  }
  counts[key] = std::ranges::count(image.pixels, key, &Rgba8::rgb);
  const auto [commonest, count] =
      *std::ranges::max_element(counts, {}, [](const auto& own) { return own.second; });
  const Srgb8 saved = count > image.pixels.size() / 20 && is_near(commonest) ? commonest : key;

  std::vector<bool> is_keyed(image.pixels.size());
  for (std::size_t i = 0; i < is_keyed.size(); ++i)
    is_keyed[i] = image.pixels[i].rgb() == key || image.pixels[i].rgb() == saved;
  std::vector<Point> spreading;
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      if (is_keyed[image.offset(x, y)]) spreading.push_back({x, y});
      while (!spreading.empty()) {
        const Point from = spreading.back();
        spreading.pop_back();
        for (const Point step : {Point{1, 0}, Point{-1, 0}, Point{0, 1}, Point{0, -1}}) {
          const Point to = from + step;
          if (!image.contains(to.x, to.y) || is_keyed[image.offset(to.x, to.y)] ||
              !is_near(image.at(to.x, to.y).rgb()))
            continue;
          is_keyed[image.offset(to.x, to.y)] = true;
          spreading.push_back(to);
        }
      }
    }
  }
  return is_keyed;
}

}  // namespace palkiln
