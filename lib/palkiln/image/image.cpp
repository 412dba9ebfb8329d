#include "palkiln/image/image.h"

#include <array>
#include <bit>
#include <functional>

#include "palkiln/image/index_census.h"
#include "palkiln/image/raster_ops.h"
#include "palkiln/values.h"

namespace palkiln {

void Texture::add_layer(std::vector<IndexedImage> its_levels) {
  if (levels.empty()) levels.resize(its_levels.size());
  if (its_levels.size() != levels.size())
    throw Error("the layer has {} levels, and the others {}", its_levels.size(), levels.size());
  for (std::size_t i = 0; i < levels.size(); ++i) levels[i].push_back(std::move(its_levels[i]));
}

int full_level_count(Size size) {
  return static_cast<int>(std::bit_width(static_cast<unsigned>(std::max(size.width, size.height))));
}

IndexSet used_indices(const IndexedImage& image) {
  IndexSet used;
  if (image.holes.empty()) {
    used = index_census(image.pixels);
  } else {
    // Holes land in the upper half, which saves a branch.
    std::array<bool, 2 * kPaletteSize> seen{};
    for (std::size_t i = 0; i < image.pixels.size(); ++i)
      seen[image.pixels[i] + (image.holes.pixels[i] != 0 ? kPaletteSize : 0)] = true;
    for (int index = 0; index < kPaletteSize; ++index) {
      if (seen[index]) used.insert(index);
    }
  }
  if (image.transparent) used.erase(*image.transparent);
  return used;
}

IndexSet used_indices(const Texture& texture) {
  IndexSet used;
  for (const auto& level : texture.levels) {
    for (const IndexedImage& layer : level) used = used | used_indices(layer);
  }
  return used;
}

bool has_holes(const IndexedImage& image) {
  return std::ranges::any_of(image.holes.pixels, std::identity()) ||
         (image.transparent && std::ranges::count(image.pixels, *image.transparent) != 0);
}

IndexedImage with_key(IndexedImage image, std::uint8_t key) {
  if (image.transparent && image.transparent != key)
    std::ranges::replace(image.pixels, *image.transparent, key);
  // Plain pointers, so that the compiler can see that the stores do not move the arrays.
  std::uint8_t* pixels = image.pixels.data();
  const std::uint8_t* holes = image.holes.pixels.data();
  for (std::size_t i = 0, count = image.holes.pixels.size(); i < count; ++i)
    pixels[i] = holes[i] != 0 ? key : pixels[i];
  image.transparent = key;
  image.holes = {};
  return image;
}

std::vector<Rgba8> colors_of(const Palette& palette) {
  std::vector<Rgba8> colors(kPaletteSize);
  for (int index = 0; index < kPaletteSize; ++index) colors[index] = with_alpha(palette[index]);
  return colors;
}

RgbaImage to_rgba(const IndexedImage& image, const Palette& palette) {
  return to_rgba(image, colors_of(palette));
}

RgbaImage to_rgba(const IndexedImage& image, std::span<const Rgba8> colors) {
  RgbaImage result(generate(image.size(), [&](int x, int y) {
    return image.is_hole(x, y) ? Rgba8{} : colors[image.at(x, y)];
  }));
  result.origin = image.origin;
  result.has_alpha = image.transparent || !image.holes.empty() ||
                     std::ranges::any_of(colors, [](Rgba8 color) { return color.a != 255; });
  return result;
}

}  // namespace palkiln
