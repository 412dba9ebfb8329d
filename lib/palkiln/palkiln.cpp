#include "palkiln/palkiln.h"

#include "palkiln/base/context.h"
#include "palkiln/base/limits.h"
#include "palkiln/base/lists.h"
#include "palkiln/formats/engines/table_file.h"
#include "palkiln/formats/picture_formats.h"
#include "palkiln/platform/files.h"
#include "palkiln/project/build.h"
#include "palkiln/sources/file_baker.h"
#include "palkiln/sources/palette_source.h"

namespace palkiln {
namespace {

void pass_on(const WarningList& found, Warnings* warnings) {
  if (warnings == nullptr) return;
  for (const Warning& warning : found) warnings->push_back(warning.line());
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

void check_shape(const Palette& palette) {
  check_range("the number of colours", palette.size(), 1, kPaletteSize);
}

Bytes encode_colormap(const Colormap& colormap, const Palette& palette, std::string_view format,
                      const Path& path) {
  check_shape(colormap, {kPaletteSize, colormap.height});
  if (!format.empty()) parse_choice(format, table_format_names());
  return encode_table({.table = colormap}, palette, format, path);
}

RgbaImage look_of(Picture picture, const Palette& palette, WarningList& warnings) {
  warnings = std::move(picture.warnings);
  if (palette.colors.empty()) require_colors(picture);
  if (picture.indexed() != nullptr) append(warnings, check_fresh(*picture.indexed(), palette));
  return appearance(std::move(picture), palette);
}

Texture for_caller(Baked baked, const Palette& palette, Warnings* warnings,
                   std::string_view file = {}) {
  append(baked.warnings, apply_key(baked.texture(), palette, baked.key, HoleStyle::kKeyOrMask));
  pass_on(about(file, std::move(baked.warnings)), warnings);
  return std::move(baked.texture());
}

}  // namespace

Palette open_palette(const Path& path_or_name, std::optional<Engine> engine, Warnings* warnings) {
  const LoadedPalette loaded = load_palette({.palette = path_or_name, .engine = engine});
  pass_on(loaded.warnings, warnings);
  return loaded.palette;
}

Palette palette_from_bytes(ByteView bytes, std::optional<Engine> engine, Warnings* warnings) {
  const PaletteFile file = decode_palette(bytes);
  pass_on(file.warnings, warnings);
  return make_palette(file, {.engine = engine});
}

Bytes palette_to_bytes(const Palette& palette, std::string_view format) {
  check_shape(palette);
  return encode_palette(palette, format);
}

void save_palette(const Path& path, const Palette& palette, std::string_view format) {
  check_shape(palette);
  save_bytes(path,
             encode_palette(palette, format.empty() ? palette_format_for(path) : format, path));
}

RgbaImage open_image(const Path& path, const Palette& palette, Warnings* warnings) {
  PictureFile file = load_picture({path});
  WarningList found;
  RgbaImage image = in_context(path.generic_string(),
                               [&] { return look_of(std::move(file.picture), palette, found); });
  pass_on(about(path.generic_string(), found), warnings);
  return image;
}

RgbaImage image_from_bytes(ByteView bytes, const Palette& palette, const ReadOptions& options,
                           Warnings* warnings) {
  WarningList found;
  RgbaImage image = look_of(decode_picture(bytes, {options}), palette, found);
  pass_on(found, warnings);
  return image;
}

struct Converter::State : FileBaker {
  using FileBaker::FileBaker;
};

Converter::Converter(Palette palette, const QuantizeOptions& options)
    : state_(std::make_shared<State>(std::move(palette),
                                     ConvertOptions{.bake = {.quantize = options}})) {}

Converter Converter::with_options(Palette palette, const ConvertOptions& options) {
  Converter converter(palette);
  converter.state_ = std::make_shared<State>(std::move(palette), options);
  return converter;
}

IndexedImage Converter::convert(const RgbaImage& image) const {
  return std::move(convert_to_texture(image).image());
}

Texture Converter::convert_to_texture(const RgbaImage& image, const RgbaImage& glow_mask,
                                      Warnings* warnings) const {
  check_shape(image, image.size());
  if (!glow_mask.empty()) check_shape(glow_mask, glow_mask.size());
  const Baker& baker = state_->baker();
  return for_caller(baker.bake({image}, glow_mask.empty() ? state_->load_mask({}) : glow_mask),
                    baker.palette(), warnings);
}

Texture Converter::convert_file(const Path& path, Warnings* warnings) const {
  return for_caller(state_->bake({path}), state_->baker().palette(), warnings,
                    path.generic_string());
}

Texture Converter::convert_bytes(ByteView bytes, Warnings* warnings) const {
  const Baker& baker = state_->baker();
  DecodeOptions options = state_->decode_options();
  options.may_stream = true;
  return for_caller(baker.bake(decode_picture(bytes, options), state_->load_mask({})),
                    baker.palette(), warnings);
}

Bytes texture_to_bytes(const Texture& texture, const Palette& palette, std::string_view format,
                       const WriteOptions& options) {
  const PictureFormat& chosen = picture_format_named(format);
  if (chosen.encode == nullptr) throw UsageError("the format {} can only be read", chosen.name);
  check_write_options(chosen, options);
  check_shape(texture);
  if (!chosen.holds_levels && texture.layer_count() * texture.level_count() > 1)
    throw Error("the texture has several layers or levels, and {} holds one picture", chosen.name);
  WarningList changes;
  Bytes bytes = encode_picture(chosen, without_key(texture), palette, {texture.image().transparent},
                               {options}, changes);
  if (!changes.empty()) throw Error("it has both holes and solid pixels of the transparent index");
  return bytes;
}

void save_texture(const Path& path, const Texture& texture, const Palette& palette,
                  std::string_view format) {
  if (format.empty()) format = picture_format_for(path).name;
  save_bytes(path, in_context(path.generic_string(), [&] {
               return texture_to_bytes(texture, palette, format, {.path = path});
             }));
}

Colormap open_colormap(const Path& path) {
  return in_context(path.generic_string(),
                    [&] { return colormap_from_bytes(read_file(path, kMaxSmallFileBytes)); });
}

Colormap colormap_from_bytes(ByteView bytes) { return fading_rows(decode_colormap(bytes)).table; }

Bytes colormap_to_bytes(const Colormap& colormap, const Palette& palette, std::string_view format) {
  return encode_colormap(colormap, palette, format, "colormap.h");
}

void save_colormap(const Path& path, const Colormap& colormap, const Palette& palette,
                   std::string_view format) {
  save_bytes(path, encode_colormap(colormap, palette, format, path));
}

Bytes make_engine_colormap_file(const Palette& palette, Engine engine,
                                const ColormapOptions& options) {
  return encode_table(make_colormap_file(palette, engine, options), palette, {}, {});
}

void save_bytes(const Path& path, ByteView bytes) {
  in_context(path.generic_string(), [&] { write_file_atomically(path, bytes); });
}

ProjectResult build_project(const Path& path, const ProjectOptions& options) {
  BuildOutcome outcome =
      build(load_project(path), {.force = options.force, .check = options.check});
  ProjectResult result{std::move(outcome.made), std::move(outcome.removed)};
  pass_on(outcome.warnings, &result.warnings);
  for (const Failure& error : outcome.errors) result.errors.push_back(error.line());
  return result;
}

}  // namespace palkiln
