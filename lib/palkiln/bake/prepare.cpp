#include "palkiln/bake/prepare.h"

#include <algorithm>
#include <cmath>

#include "palkiln/base/context.h"
#include "palkiln/base/limits.h"
#include "palkiln/image/resize.h"
#include "palkiln/image/retouch.h"

namespace palkiln {
Size scaled_size(Size size, const Adjustments& adjust) {
  if (const auto* fixed = std::get_if<Size>(&adjust.scale)) return *fixed;
  const double factor = std::get<double>(adjust.scale);
  const long width = std::max(1L, std::lround(size.width * factor));
  const long height = std::max(1L, std::lround(size.height * factor / adjust.pixel_aspect));
  in_context("after --scale", [&] { check_picture_size(width, height); });
  return {static_cast<int>(width), static_cast<int>(height)};
}

std::optional<Point> choose_origin(const BakeOptions& options, Size size,
                                   std::optional<Point> own) {
  const std::optional<Origin> origin = options.origin || own ? options.origin : options.last_origin;
  if (!origin) return own;
  if (const auto* point = std::get_if<Point>(&*origin)) return *point;
  return Point{size.width / 2,
               std::get<Anchor>(*origin) == Anchor::kCenter ? size.height / 2 : size.height};
}

void clear_key(std::span<Rgba8> pixels, std::optional<Srgb8> key) {
  if (!key) return;
  for (Rgba8& pixel : pixels) pixel.a = pixel.rgb() == key ? 0 : pixel.a;
}

RgbaImage prepare(RgbaImage image, const BakeOptions& options, std::optional<Srgb8> pink,
                  bool is_exposed) {
  image.origin = choose_origin(options, image.size(), image.origin);
  clear_key(image.pixels, options.color_key);
  if (!changes_colors(options)) return image;

  // Pink must become a hole while it is still exactly pink.
  clear_key(image.pixels, pink);
  image.has_alpha = true;
  const Adjustments& adjust = options.adjust;
  adjust_tone(
      image, {is_exposed ? 0 : adjust.tone.exposure, adjust.tone.contrast, adjust.tone.saturation});
  if (const Size size = scaled_size(image.size(), adjust); size != image.size())
    image = resize(image, size);
  return adjust.sharpen > 0 ? sharpen(image, adjust.sharpen, options.quantize.wrap)
                            : std::move(image);
}

void retouch(IndexedImage& image, RgbaImage& source, const BakeOptions& options,
             const Palette& palette) {
  if (!options.despeckle && !options.outline) return;
  const IndexedImage before = image;
  if (options.despeckle) image = despeckle(image, options.quantize.wrap);
  if (options.outline) image = outline(image, *options.outline, options.quantize.wrap);
  for (int y = 0; y < source.height; ++y) {
    for (int x = 0; x < source.width; ++x) {
      if (image.at(x, y) == before.at(x, y) && image.is_hole(x, y) == before.is_hole(x, y))
        continue;
      source.at(x, y) = with_alpha(palette[image.at(x, y)], image.is_hole(x, y) ? 0 : 255);
    }
  }
}

}  // namespace palkiln
