#include "palkiln/pipeline/baker.h"

#include <algorithm>
#include <cmath>
#include <functional>

#include "palkiln/base/limits.h"
#include "palkiln/formats/picture_formats.h"
#include "palkiln/formats/png.h"
#include "palkiln/formats/tex.h"
#include "palkiln/image/resize.h"
#include "palkiln/image/retouch.h"
#include "palkiln/image/trim.h"

namespace palkiln {
namespace {

std::optional<Point> choose_origin(const BakeOptions& options, Size size,
                                   std::optional<Point> own) {
  if (!options.origin) return own;
  if (const auto* point = std::get_if<Point>(&*options.origin)) return *point;
  const bool is_center = std::get<Anchor>(*options.origin) == Anchor::kCenter;
  return Point{size.width / 2, is_center ? size.height / 2 : size.height};
}

Size scaled_size(Size size, const Adjustments& adjust) {
  if (const auto* fixed = std::get_if<Size>(&adjust.scale)) return *fixed;
  const double factor = std::get<double>(adjust.scale);
  const long width = std::max(1L, std::lround(size.width * factor));
  const long height = std::max(1L, std::lround(size.height * factor / adjust.pixel_aspect));
  in_context("after --scale", [&] { check_picture_size(width, height); });
  return {static_cast<int>(width), static_cast<int>(height)};
}

void clear_key(std::span<Rgba8> pixels, std::optional<Srgb8> key) {
  if (!key) return;
  for (Rgba8& pixel : pixels) pixel.a = pixel.rgb() == key ? 0 : pixel.a;
}

bool changes_colors(const BakeOptions& options) { return options.adjust != Adjustments{}; }

bool changes_pixels(const BakeOptions& options) {
  return changes_colors(options) || options.color_key || options.despeckle || options.outline ||
         options.trim;
}

}  // namespace

Baker::Baker(Palette palette, BakeOptions options)
    : options_(std::move(options)), quantizer_(std::move(palette), options_.quantize) {
  check_bake_options(options_, quantizer_.palette());
  options_.read.exposure = options_.adjust.tone.exposure;
}

FromFile<Picture> Baker::load(const Path& path) const { return load_picture(path, options_.read); }

FromFile<Texture> Baker::bake_file(const Path& path) const {
  return from_file<Texture>(path, options_.read, std::bind_front(&Baker::bake_bytes, this));
}

Texture Baker::bake_bytes(ByteView bytes, const ReadOptions& read,
                          std::vector<std::string>& warnings) const {
  const bool can_stream =
      !changes_colors(options_) && !options_.color_key && options_.quantize.dither == Dither::kNone;
  if (!can_stream || !read.format.empty() || !is_png(bytes))
    return bake(decode_picture(bytes, read), warnings);

  const PngFile file = parse_png(bytes, read);
  std::optional<RowStream> rows = stream_png(file, read);
  if (!rows) return bake(decode_picture(bytes, read), warnings);
  warnings = file.warnings;
  rows->origin = choose_origin(options_, rows->size, rows->origin);
  return Texture(finish(quantizer_.quantize(*rows)));
}

Texture Baker::bake(Picture picture, std::vector<std::string>& warnings) const {
  warnings.insert(warnings.end(), picture.warnings.begin(), picture.warnings.end());
  auto* indexed = std::get_if<IndexedPicture>(&picture.content);
  if (indexed == nullptr) return Texture(finish(quantizer_.quantize(prepare(std::move(picture)))));

  if (is_stale(*indexed, palette())) warnings.emplace_back(kStaleWarning);
  Texture texture = std::move(indexed->texture);
  if (options_.trim && texture.layer_count() > 1) {
    throw Error("its {} layers share one size, so --trim cannot apply; choose one with --layer",
                texture.layer_count());
  }
  if (changes_pixels(options_) && texture.level_count() > 1) {
    warnings.emplace_back("its mip levels no longer fit the picture, and were left out");
    texture.levels.resize(1);
  }
  for (IndexedImage& layer : texture.levels[0])
    layer = finish(bake_layer(std::move(layer), indexed->colors));
  return texture;
}

RgbaImage Baker::prepare(Picture picture) const {
  const bool is_exposed = picture.is_exposed;
  return prepare(appearance(std::move(picture), palette()), is_exposed);
}

RgbaImage Baker::prepare(RgbaImage image, bool is_exposed) const {
  image.origin = choose_origin(options_, image.size(), image.origin);
  clear_key(image.pixels, options_.color_key);
  if (!changes_colors(options_)) return image;

  // Pink must become a hole while it is still exactly pink.
  clear_key(image.pixels, quantizer_.keying(image.has_alpha).color);
  image.has_alpha = true;
  const Adjustments& adjust = options_.adjust;
  adjust_tone(
      image, {is_exposed ? 0 : adjust.tone.exposure, adjust.tone.contrast, adjust.tone.saturation});
  if (const Size size = scaled_size(image.size(), adjust); size != image.size())
    image = resize(image, size);
  return adjust.sharpen > 0 ? sharpen(image, adjust.sharpen, options_.quantize.wrap)
                            : std::move(image);
}

// `colors` is empty for a format that has none.
IndexedImage Baker::bake_layer(IndexedImage image, std::vector<Rgba8> colors) const {
  if (changes_colors(options_)) {
    return quantizer_.quantize(
        prepare(colors.empty() ? to_rgba(image, palette()) : to_rgba(image, colors), false));
  }
  image.origin = choose_origin(options_, image.size(), image.origin);
  if (colors.empty() && !options_.color_key) return image;
  if (colors.empty()) colors = colors_of(palette());
  clear_key(colors, options_.color_key);
  return quantizer_.requantize(image, colors);
}

IndexedImage Baker::finish(IndexedImage image) const {
  const bool is_tile = options_.quantize.wrap;
  if (options_.despeckle) image = despeckle(image, is_tile);
  if (options_.outline) image = outline(image, *options_.outline, is_tile);
  return options_.trim ? trim(image) : std::move(image);
}

}  // namespace palkiln
