#include "palkiln/image/picture.h"

#include <algorithm>

#include "palkiln/base/checksum.h"
#include "palkiln/image/holes.h"
#include "palkiln/image/raster_ops.h"
#include "palkiln/values.h"

namespace palkiln {

Size Picture::size() const {
  if (const auto* rows = std::get_if<RowStream>(&content)) return rows->size;
  return indexed() != nullptr ? indexed()->texture.image().size()
                              : std::get<RgbaImage>(content).size();
}

std::optional<Point> Picture::origin() const {
  if (const auto* rows = std::get_if<RowStream>(&content)) return rows->origin;
  return indexed() != nullptr ? indexed()->texture.image().origin
                              : std::get<RgbaImage>(content).origin;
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
    throw Error("it holds indices and no colours; give its palette with {}", Flag("-p"));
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

bool fits_crc(const IndexedPicture& picture, const Palette& palette) {
  return picture.palette_crc == 0 ||
         picture.palette_crc == palette_crc(picture.crc_entries, palette);
}

void check_fresh(const IndexedPicture& picture, const Palette& palette) {
  if (fits_crc(picture, palette)) return;
  throw Error(
      "it is stale: it was made with another palette; convert its source again, or give that "
      "palette to `palkiln palette remap --from`; {} takes it as it is",
      Flag("--keep-indices"));
}

Warning frames_warning(std::size_t count) {
  return {Warning::Kind::kLeftOut,
          Message::format("it has {} frames or pages, and only the first was read; choose one with "
                          "{}, or take all with {}",
                          count, Flag("--layer"), Flag("--all-frames"))};
}

Picture crop(const Picture& picture, Rect area) {
  Picture part{.warnings = picture.warnings, .is_exposed = picture.is_exposed};
  if (const auto* whole = std::get_if<RgbaImage>(&picture.content)) {
    auto& image = part.content.emplace<RgbaImage>(crop(*whole, area));
    image.origin = whole->origin;
    image.has_alpha = whole->has_alpha;
    if (const Passes* passes = picture.passes.get()) {
      const int fine = passes->fineness;
      const Rect samples{area.x * fine, area.y * fine, area.width * fine, area.height * fine};
      part.passes = std::make_shared<const Passes>(
          Passes{passes->materials, fine, crop(passes->samples, samples)});
    }
    return part;
  }
  const auto& whole = std::get<IndexedPicture>(picture.content);
  auto& indexed = part.content.emplace<IndexedPicture>(IndexedPicture{
      {}, whole.colors, whole.key, whole.marks_holes, whole.palette_crc, false, whole.crc_entries});
  for (const IndexedImage& layer : whole.texture.levels[0]) {
    IndexedImage image(crop(layer, area));
    image.origin = layer.origin;
    if (!layer.holes.empty()) image.holes = crop(layer.holes, area);
    image.drop_unused_holes();
    indexed.texture.add_layer({std::move(image)});
  }
  return part;
}

std::span<Rgba8> colors_in(Picture& picture) {
  if (IndexedPicture* indexed = picture.indexed()) return indexed->colors;
  return std::get<RgbaImage>(picture.content).pixels;
}

void ignore_unused_alpha(Picture& picture) {
  const std::span<Rgba8> colors = colors_in(picture);
  const auto is_lit = [](Rgba8 color) { return std::max({color.r, color.g, color.b}) > 8; };
  if (std::ranges::any_of(colors, &Rgba8::a) || std::ranges::none_of(colors, is_lit)) return;
  for (Rgba8& color : colors) color.a = 255;
  if (auto* image = std::get_if<RgbaImage>(&picture.content)) image->has_alpha = false;
  picture.warnings.push_back(
      {Warning::Kind::kAssumed,
       Message::format("its alpha is 0 everywhere, so it was taken as opaque; {} keeps it empty",
                       Flag("--alpha", "straight"))});
}

void divide_by_alpha(Picture& picture) {
  for (Rgba8& color : colors_in(picture)) {
    if (color.a == 0) continue;
    for (std::uint8_t* value : {&color.r, &color.g, &color.b})
      *value = std::min((255 * *value + color.a / 2) / color.a, 255);
  }
}

}  // namespace palkiln
