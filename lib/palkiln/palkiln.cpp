#include "palkiln/palkiln.h"

#include <memory>

#include "palkiln/bake/baker.h"
#include "palkiln/base/context.h"
#include "palkiln/base/limits.h"
#include "palkiln/formats/picture_formats.h"
#include "palkiln/formats/pictures/tex.h"
#include "palkiln/sources/palette_source.h"

namespace palkiln {

namespace {

void pass_on(const Warnings& found, Warnings* warnings) {
  if (warnings != nullptr) warnings->insert(warnings->end(), found.begin(), found.end());
}

// Our own pictures are well made, but a caller can set any field.
template <class Pixel>
void check_shape(const Raster<Pixel>& raster, Size expected) {
  check_picture_size(raster.width, raster.height);
  if (raster.size() != expected || raster.pixels.size() != expected.area()) {
    throw Error("a picture is {}x{} with {} pixels; expected {}x{} with {}", raster.width,
                raster.height, raster.pixels.size(), expected.width, expected.height,
                expected.area());
  }
}

void check_shape(const Texture& texture) {
  if (texture.layer_count() == 0) throw Error("the texture holds no picture");
  const Size size = texture.image().size();
  check_range("the number of levels", texture.level_count(), 1,
              std::max(1, full_level_count(size)));
  for (int level = 0; level < texture.level_count(); ++level) {
    if (std::ssize(texture.levels[level]) != texture.layer_count())
      throw Error("level {} has {} layers; expected {}", level, texture.levels[level].size(),
                  texture.layer_count());
    for (const IndexedImage& layer : texture.levels[level]) {
      check_shape(layer, level_size(size, level));
      if (layer.holes != Raster<std::uint8_t>()) check_shape(layer.holes, layer.size());
    }
  }
}

// As the encoders expect it: with the palette's transparent index in place of a mask.
Texture keyed(Texture texture, const Palette& palette) {
  const std::optional<std::uint8_t> key =
      texture.image().transparent ? texture.image().transparent : palette.transparent;
  bool has_masks = false;
  for (auto& level : texture.levels) {
    for (IndexedImage& layer : level) {
      layer.drop_unused_holes();
      has_masks = has_masks || !layer.holes.empty();
    }
  }
  if (!has_masks || !key || used_indices(texture).contains(*key)) return texture;
  for (auto& level : texture.levels) {
    for (IndexedImage& layer : level) layer = with_key(std::move(layer), *key);
  }
  return texture;
}

}  // namespace

Palette open_palette(const Path& path_or_name, std::optional<Engine> engine, Warnings* warnings) {
  const LoadedPalette loaded = load_palette({.palette = path_or_name, .engine = engine});
  pass_on(loaded.warnings, warnings);
  return loaded.palette;
}

RgbaImage open_image(const Path& path, const Palette& palette, Warnings* warnings) {
  FromFile<Picture> file = load_picture({path});
  if (palette.colors.empty()) in_context(path.string(), [&] { require_colors(file.content); });
  const auto* indexed = std::get_if<IndexedPicture>(&file.content.content);
  if (indexed != nullptr && is_stale(*indexed, palette))
    file.warnings.push_back(fmt::format("{}: {}", path.string(), kStaleWarning));
  pass_on(file.warnings, warnings);
  return appearance(std::move(file.content), palette);
}

void save_texture(const Path& path, const Texture& texture, const Palette& palette,
                  std::string_view format) {
  const PictureFormat& chosen =
      format.empty() ? picture_format_for(path) : picture_format_named(format);
  if (chosen.encode == nullptr) throw UsageError("the format {} can only be read", chosen.name);
  in_context(path.string(), [&] {
    check_shape(texture);
    if (!chosen.holds_levels && texture.layer_count() * texture.level_count() > 1)
      throw Error("the texture has several layers or levels, and {} holds one picture",
                  chosen.name);
    write_file_atomically(path,
                          encode_picture(chosen, keyed(texture, palette), palette, {.path = path}));
  });
}

struct Converter::State : Baker {
  using Baker::Baker;
};

Converter::Converter(Palette palette, const QuantizeOptions& options)
    : state_(std::make_shared<State>(std::move(palette), BakeOptions{.quantize = options})) {}

IndexedImage Converter::convert(const RgbaImage& image) const {
  check_shape(image, image.size());
  return state_->quantizer().quantize(image);
}

Texture Converter::convert_file(const Path& path, Warnings* warnings) const {
  FromFile<Texture> baked = state_->bake_file({path});
  pass_on(baked.warnings, warnings);
  return std::move(baked.content);
}

}  // namespace palkiln
