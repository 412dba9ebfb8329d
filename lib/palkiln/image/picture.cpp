#include "palkiln/image/picture.h"

#include <algorithm>

#include "palkiln/base/checksum.h"
#include "palkiln/base/error.h"
#include "palkiln/image/holes.h"

namespace palkiln {

Size Picture::size() const {
  if (const auto* rows = std::get_if<RowStream>(&content)) return rows->size;
  return indexed() != nullptr ? indexed()->texture.image().size()
                              : std::get<RgbaImage>(content).size();
}

IndexedPicture with_color_table(IndexedImage image, std::vector<Rgba8> colors) {
  if (const std::size_t highest = std::ranges::max(image.pixels); highest >= colors.size()) {
    throw Error("a pixel has index {}, but the picture's palette has only {} colours", highest,
                colors.size());
  }
  return {Texture(std::move(image)), std::move(colors)};
}

void cut_implied_holes(IndexedPicture& picture, const Palette& palette) {
  if (picture.marks_holes || !palette.transparent) return;
  picture.texture.image().transparent = palette.transparent;
  picture.texture = without_key(std::move(picture.texture));
  picture.marks_holes = true;
}

RgbaImage appearance(Picture picture, const Palette& palette) {
  if (const auto* rows = std::get_if<RowStream>(&picture.content)) return collect_rows(*rows);
  IndexedPicture* indexed = picture.indexed();
  if (indexed == nullptr) return std::get<RgbaImage>(std::move(picture.content));

  cut_implied_holes(*indexed, palette);
  RgbaImage image = to_rgba(indexed->texture.image(),
                            indexed->colors.empty() ? colors_of(palette) : indexed->colors);
  image.has_alpha = image.has_alpha || indexed->key;
  return image;
}

void require_colors(const Picture& picture) {
  if (picture.indexed() != nullptr && picture.indexed()->colors.empty())
    throw Error("it holds indices and no colours; give its palette with -p");
}

std::uint32_t palette_crc(const Texture& texture, const Palette& palette) {
  return palette_crc(used_indices(texture), palette);
}

std::uint32_t palette_crc(const IndexSet& used, const Palette& palette) {
  Bytes colors;
  for (const std::uint8_t index : used.indices()) {
    colors.insert(colors.end(), {palette[index].r, palette[index].g, palette[index].b});
  }
  return crc32(colors);
}

WarningList check_fresh(const IndexedPicture& picture, const Palette& palette) {
  if (picture.palette_crc == 0 || picture.palette_crc == palette_crc(picture.texture, palette))
    return {};
  return {{Warning::Kind::kMismatch,
           "it is stale: it was made with another palette; convert its source again, or use "
           "`palkiln palette remap`"}};
}

Warning frames_warning(std::size_t count) {
  return {
      Warning::Kind::kLeftOut,
      fmt::format("it has {} frames or pages, and only the first was read; choose one with --layer",
                  count)};
}

}  // namespace palkiln
