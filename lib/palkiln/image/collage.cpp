#include "palkiln/image/collage.h"

#include <algorithm>

#include "palkiln/image/raster_ops.h"

namespace palkiln {

Collage collage_of(const Picture& picture) {
  return generate(picture.size(), [&, indexed = picture.indexed()](int x, int y) {
    if (indexed == nullptr) return Ink{std::get<RgbaImage>(picture.content).at(x, y)};
    const IndexedImage& image = indexed->texture.image();
    return image.is_hole(x, y) ? Ink{} : Ink{indexed->colors[image.at(x, y)], image.at(x, y)};
  });
}

Picture flatten(const Collage& collage, std::vector<Rgba8> palette,
                std::optional<std::uint8_t> clear, std::optional<Point> origin) {
  palette.resize(std::min<std::size_t>(palette.size(), kPaletteSize));
  const auto is_in_palette = [&](Ink ink) {
    return ink.color.a == 0 ||
           (ink.index >= 0 && ink.index < std::ssize(palette) && palette[ink.index] == ink.color);
  };
  if (palette.empty() || !std::ranges::all_of(collage.pixels, is_in_palette)) {
    RgbaImage image(generate(collage.size(), [&](int x, int y) { return collage.at(x, y).color; }));
    image.origin = origin;
    return {std::move(image)};
  }

  const auto shows_clear = [&](Ink ink) { return ink.color.a != 0 && ink.index == clear; };
  const bool has_clear =
      clear && *clear < palette.size() && std::ranges::none_of(collage.pixels, shows_clear);
  const std::uint8_t empty = clear.value_or(0);
  if (has_clear) palette[empty].a = 0;
  IndexedImage image(collage.size());
  image.origin = origin;
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      const Ink ink = collage.at(x, y);
      image.at(x, y) = ink.color.a != 0 ? ink.index : empty;
      if (ink.color.a == 0 && !has_clear) image.make_hole(x, y);
    }
  }
  return {with_color_table(std::move(image), std::move(palette))};
}

}  // namespace palkiln
