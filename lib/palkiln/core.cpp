#include "palkiln/core.h"

#include "palkiln/base/limits.h"
#include "palkiln/base/lists.h"
#include "palkiln/formats/engines/table_file.h"
#include "palkiln/formats/palettes/palette_file.h"
#include "palkiln/formats/picture_formats.h"
#include "palkiln/interface.h"

namespace palkiln {
namespace {

// The library's own pictures are consistent, but a caller can set any field to anything.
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

// Only `convert_file` reads the glow mask that `options.glow` names. The other functions refuse the
// option rather than ignore it.
void refuse_glow_file(const Baker& baker) {
  if (!baker.options().glow.empty())
    throw UsageError("{} names a file, so it goes only with convert_file; pass a glow_mask",
                     Flag("--glow"));
}

}  // namespace

void check_shape(const Palette& palette) {
  check_range("the number of colours", palette.size(), 1, kPaletteSize);
  for (const Ramp& ramp : palette.ramps) {
    check_range("a ramp's first entry", ramp.first, 0, palette.size() - 1);
    check_range("a ramp's length", ramp.length, 1, palette.size() - ramp.first);
  }
}

std::string naming_fields(const Message& message) {
  return message.spelled([](const Message::Mention& option) {
    std::string field = option.name == "exclude" ? "excluded" : option.name;
    std::ranges::replace(field, '-', '_');
    return fmt::format("`{}`{}{}", field, option.value.empty() ? "" : " ", option.value);
  });
}

void pass_on(Warnings found, Warnings* warnings) {
  for (Warning& warning : found) warning.text = naming_fields(warning.text);
  if (warnings != nullptr) append(*warnings, std::move(found));
}

Texture hand_over(Baked baked, const Palette& palette, Warnings* warnings, std::string_view file) {
  append(baked.warnings, apply_key(baked.texture, palette, baked.key, HoleStyle::kKeyOrMask));
  pass_on(about(file, std::move(baked.warnings)), warnings);
  return std::move(baked.texture);
}

RgbaImage hand_over(Picture picture, const Palette& palette, Warnings* warnings,
                    std::string_view file) {
  if (palette.colors.empty()) require_colors(picture);
  if (picture.indexed() != nullptr) check_fresh(*picture.indexed(), palette);
  pass_on(about(file, picture.warnings), warnings);
  return appearance(std::move(picture), palette);
}

Bytes encode_colormap(const Colormap& colormap, const Palette& palette, std::string_view format,
                      const Path& path) {
  check_shape(colormap, {kPaletteSize, colormap.height});
  if (const auto names = table_format_names();
      !format.empty() && std::ranges::count(names, format) == 0)
    throw UsageError("the format is \"{}\"; expected {}", format, join_choices(names));
  return for_caller([&] { return encode_table({.table = colormap}, palette, format, path); });
}

Palette palette_from_bytes(ByteView bytes, std::optional<Engine> engine, Warnings* warnings) {
  const PaletteFile file = for_caller([&] { return decode_palette(bytes); });
  pass_on(file.warnings, warnings);
  return make_palette(file, engine);
}

Bytes palette_to_bytes(const Palette& palette, std::string_view format) {
  check_shape(palette);
  return for_caller([&] { return encode_palette(palette, format); });
}

RgbaImage image_from_bytes(ByteView bytes, const Palette& palette, const ConvertOptions& options,
                           Warnings* warnings) {
  DecodeOptions unexposed = decode_options(options, palette);
  unexposed.exposure = 0;
  return for_caller([&] { return hand_over(decode_picture(bytes, unexposed), palette, warnings); });
}

Converter::Converter(Palette palette, const ConvertOptions& options)
    : baker_(for_caller([&] { return std::make_shared<Baker>(std::move(palette), options); })) {}

IndexedImage Converter::convert(const RgbaImage& image) const {
  return std::move(convert_to_texture(image).image());
}

Texture Converter::convert_to_texture(const RgbaImage& image, const RgbaImage& glow_mask,
                                      Warnings* warnings) const {
  return for_caller([&] {
    check_shape(image, image.size());
    glow_mask.empty() ? refuse_glow_file(*baker_) : check_shape(glow_mask, glow_mask.size());
    return hand_over(baker_->bake({image}, glow_mask), baker_->palette(), warnings);
  });
}

Texture Converter::convert_bytes(ByteView bytes, Warnings* warnings) const {
  return for_caller([&] {
    refuse_glow_file(*baker_);
    DecodeOptions options = decode_options(baker_->options(), baker_->palette());
    options.may_stream = true;
    return hand_over(baker_->bake(decode_picture(bytes, options)), baker_->palette(), warnings);
  });
}

Bytes texture_to_bytes(const Texture& texture, const Palette& palette, std::string_view format,
                       const WriteOptions& options) {
  return for_caller([&] {
    const PictureFormat& chosen = picture_format_named(format);
    if (chosen.encode == nullptr) throw UsageError("the format {} can only be read", chosen.name);
    check_write_options(chosen, options);
    check_shape(texture);
    if (!chosen.holds_levels && texture.layer_count() * texture.level_count() > 1)
      throw Error("the texture has several layers or levels, and {} holds one picture",
                  chosen.name);
    Warnings changes;
    Bytes bytes = encode_picture(chosen, without_key(texture), palette,
                                 {texture.image().transparent}, {options}, changes);
    if (!changes.empty())
      throw Error("it has both holes and solid pixels of the transparent index");
    return bytes;
  });
}

Colormap make_colormap(const Palette& palette, const ColormapOptions& options) {
  return for_caller([&] { return make_shades(palette, options).table; });
}

Colormap colormap_from_bytes(ByteView bytes) { return fading_rows(decode_colormap(bytes)).table; }

Bytes colormap_to_bytes(const Colormap& colormap, const Palette& palette, std::string_view format) {
  return encode_colormap(colormap, palette, format, "colormap.h");
}

Bytes make_engine_colormap_file(const Palette& palette, Engine engine,
                                const ColormapOptions& options) {
  return for_caller(
      [&] { return encode_table(make_colormap_file(palette, engine, options), palette, {}, {}); });
}

}  // namespace palkiln
