#include "palkiln/image/holes.h"

#include <algorithm>
#include <utility>

namespace palkiln {

void cut_holes(IndexedImage& image, const IndexSet& indices) {
  if ((used_indices(image) & indices).empty()) return;
  if (image.holes.empty()) image.holes = Raster<std::uint8_t>(image.size());
  for (std::size_t i = 0; i < image.pixels.size(); ++i) {
    if (!indices.contains(image.pixels[i])) continue;
    image.pixels[i] = 0;
    image.holes.pixels[i] = 1;
  }
}

IndexedImage without_key(IndexedImage image) {
  const std::optional<std::uint8_t> key = std::exchange(image.transparent, {});
  if (key) cut_holes(image, IndexSet::range(*key, *key));
  for (std::size_t i = 0; i < image.holes.pixels.size(); ++i) {
    if (image.holes.pixels[i] == 0) continue;
    image.pixels[i] = 0;
    image.holes.pixels[i] = 1;
  }
  image.drop_unused_holes();
  return image;
}

Texture without_key(Texture texture) {
  const std::optional<std::uint8_t> key = texture.image().transparent;
  for (auto& level : texture.levels) {
    for (IndexedImage& layer : level) {
      if (key) layer.transparent = key;
      layer = without_key(std::move(layer));
    }
  }
  return texture;
}

bool any_holes(const Texture& texture) {
  return std::ranges::any_of(texture.levels, [](const std::vector<IndexedImage>& level) {
    return std::ranges::any_of(level, [](const IndexedImage& layer) { return has_holes(layer); });
  });
}

}  // namespace palkiln
