#include "palkiln/quantize/quantizer.h"

#include <algorithm>

#include "palkiln/base/limits.h"
#include "palkiln/base/parallel.h"
#include "palkiln/quantize/nearest.h"

namespace palkiln {
namespace {

// Decoding takes one thread. From this size on, it pays to copy its rows out for several to match.
constexpr std::size_t kLargePicture = 1 << 22;
constexpr int kBandPixels = 1 << 19;

}  // namespace

Quantizer::Quantizer(Palette palette, const QuantizeOptions& options)
    : palette_(std::move(palette)),
      options_(options),
      matcher_(palette_, palette_.usable(), options.metric) {
  check_range("alpha_threshold", options.alpha_threshold, 0, 255);
  check_range("dither_strength", options.dither_strength, 0, 1);
  if (options.dither != Dither::kNone) feedback_.emplace(palette_, matcher_);
}

Keying Quantizer::keying(bool has_alpha) const {
  Keying result{.alpha_threshold = static_cast<std::uint8_t>(options_.alpha_threshold)};
  if (!has_alpha && palette_.transparent && palette_[*palette_.transparent] == kKeyPink) {
    result.color = kKeyPink;
  }
  return result;
}

IndexedImage Quantizer::blank(Size size, std::optional<Point> origin) const {
  IndexedImage result(size);
  result.origin = origin;
  result.transparent = palette_.transparent;
  if (!result.transparent) result.holes = Raster<std::uint8_t>(size);
  return result;
}

void Quantizer::match_row(std::span<const Rgba8> pixels, const Keying& keying, int y,
                          IndexedImage& result) const {
  const bool any_holes =
      matcher_.match(pixels, keying, result.transparent.value_or(0), result.row(y));
  if (any_holes && !result.transparent) {
    std::ranges::transform(pixels, result.holes.row(y).begin(),
                           [&](Rgba8 pixel) { return keying.is_hole(pixel); });
  }
}

IndexedImage Quantizer::quantize(const RgbaImage& image) const {
  IndexedImage result = blank(image.size(), image.origin);
  const Keying key = keying(image.has_alpha);
  parallel_rows(image.width, image.height, [&](int y) { match_row(image.row(y), key, y, result); });
  result.drop_unused_holes();

  if (!feedback_) return result;
  const DitherContext context{palette_, matcher_, *feedback_,
                              static_cast<float>(options_.dither_strength)};
  switch (options_.dither) {
    case Dither::kNone: break;
    case Dither::kBayer: dither_bayer(context, image, result); break;
    case Dither::kPattern: dither_pattern(context, image, result); break;
    case Dither::kDiffusion: dither_diffusion(context, image, options_.wrap, result); break;
  }
  return result;
}

IndexedImage Quantizer::quantize(const RowStream& rows) const {
  IndexedImage result = blank(rows.size, rows.origin);
  const Keying key = keying(rows.has_alpha);
  if (rows.size.area() < kLargePicture) {
    rows.send_rows(
        [&](int y, std::span<const Rgba8> pixels) { match_row(pixels, key, y, result); });
  } else {
    Raster<Rgba8> band({rows.size.width, kBandPixels / rows.size.width});
    rows.send_rows([&](int y, std::span<const Rgba8> pixels) {
      const int place = y % band.height;
      std::copy(pixels.begin(), pixels.end(), band.row(place).begin());
      if (place + 1 < band.height && y + 1 < result.height) return;
      parallel_rows(band.width, place + 1,
                    [&](int i) { match_row(band.row(i), key, y - place + i, result); });
    });
  }
  result.drop_unused_holes();
  return result;
}

IndexedImage Quantizer::requantize(const IndexedImage& image, std::span<const Rgba8> colors) const {
  IndexedImage result = quantize(to_rgba(image, colors));

  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      const std::uint8_t index = image.at(x, y);
      if (index < palette_.size() && colors[index].rgb() == palette_[index] &&
          !result.is_hole(x, y)) {
        result.at(x, y) = index;
      }
    }
  }
  return result;
}

void Quantizer::add_glow(const RgbaImage& image, const RgbaImage& mask,
                         IndexedImage& result) const {
  const PaletteScan scan(palette_, palette_.glowing(), options_.metric);
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      if (mask.at(x, y).a > 128 && !result.is_hole(x, y))
        result.at(x, y) = scan.nearest(image.at(x, y).rgb());
    }
  }
}

}  // namespace palkiln
