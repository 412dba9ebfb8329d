#include "palkiln/quantize/quantizer.h"

#include <algorithm>
#include <mutex>

#include "palkiln/base/parallel.h"
#include "palkiln/quantize/nearest.h"

namespace palkiln {
namespace {

// Decoding runs on one thread. From this many pixels on, it pays to copy the rows into bands that
// several threads match.
constexpr std::size_t kLargePicture = 1 << 22, kLargeDitheredPicture = 1 << 19;
constexpr int kBandPixels = 1 << 19;

// The usual case has a loop of its own, which the compiler turns into vector code.
void mark_holes(std::span<const Rgba8> pixels, Keying keying, std::span<std::uint8_t> holes) {
  const auto mark = [&](auto is_hole) { std::ranges::transform(pixels, holes.begin(), is_hole); };
  if (keying.color) {
    mark([keying](Rgba8 pixel) { return keying.is_hole(pixel); });
  } else {
    mark([least = keying.alpha_threshold](Rgba8 pixel) { return pixel.a < least; });
  }
}

// A picture whose rows are matched one by one, from any thread.
class MatchedRows {
 public:
  MatchedRows(const Matcher& matcher, const std::optional<OrderedDither>& dither,
              const Keying& keying, Size size, std::optional<Point> origin)
      : matcher_(matcher), dither_(dither), keying_(keying), image_(size) {
    image_.origin = origin;
  }

  void match(int y, std::span<const Rgba8> pixels) {
    const auto [any, begin, end] = matcher_.match(pixels, keying_, 0, image_.row(y));
    pixels = pixels.subspan(begin, end - begin);
    std::span<std::uint8_t> holes;
    if (any) {
      // Only a picture with holes pays for a mask.
      std::call_once(has_mask_, [&] { image_.holes = Raster<std::uint8_t>(image_.size()); });
      std::ranges::fill(image_.holes.row(y), 1);
      holes = image_.holes.row(y).subspan(begin, pixels.size());
      mark_holes(pixels, keying_, holes);
    }
    if (!dither_) return;
    const Point origin = image_.origin.value_or(Point{});
    dither_->apply({static_cast<int>(begin) - origin.x, y - origin.y}, pixels, holes,
                   image_.row(y).subspan(begin, pixels.size()));
  }

  IndexedImage finish() { return std::move(image_); }

 private:
  const Matcher& matcher_;
  const std::optional<OrderedDither>& dither_;
  Keying keying_;
  IndexedImage image_;
  std::once_flag has_mask_;
};

}  // namespace

Quantizer::Quantizer(Palette palette, const QuantizeOptions& options, const IndexSet& plain,
                     const IndexSet& glowing)
    : palette_(std::move(palette)),
      options_(options),
      glowing_(glowing),
      matcher_(palette_, plain, options.metric) {
  if (options.dither == Dither::kNone || options.dither_strength == 0) return;
  if (options.dither == Dither::kDiffusion) {
    diffusion_.emplace(palette_, plain, matcher_, options);
  } else {
    ordered_.emplace(palette_, plain, matcher_, options);
  }
}

IndexedImage Quantizer::quantize(const RgbaImage& image, const Keying& keying) const {
  MatchedRows matched(matcher_, ordered_, keying, image.size(), image.origin);
  parallel_rows(image.width, image.height, [&](int y) { matched.match(y, image.row(y)); });
  IndexedImage result = matched.finish();
  if (diffusion_) diffusion_->apply(image, result);
  return result;
}

IndexedImage Quantizer::quantize(const RowStream& rows, const Keying& keying) const {
  if (diffusion_) return quantize(collect_rows(rows), keying);
  MatchedRows matched(matcher_, ordered_, keying, rows.size, rows.origin);
  if (rows.size.area() < (ordered_ ? kLargeDitheredPicture : kLargePicture)) {
    rows.send_rows([&](int y, std::span<const Rgba8> pixels) { matched.match(y, pixels); });
    return matched.finish();
  }

  Raster<Rgba8> band({rows.size.width, kBandPixels / rows.size.width});
  rows.send_rows([&](int y, std::span<const Rgba8> pixels) {
    const int row = y % band.height;
    std::copy(pixels.begin(), pixels.end(), band.row(row).begin());
    if (row + 1 < band.height && y + 1 < rows.size.height) return;
    parallel_rows(band.width, row + 1, [&](int i) { matched.match(y - row + i, band.row(i)); });
  });
  return matched.finish();
}

void Quantizer::add_glow(const RgbaImage& image, const RgbaImage& mask,
                         IndexedImage& result) const {
  if (glowing_.empty() && !palette_.glowing().empty())
    throw Error("it glows, and all the palette's fullbrights are reserved; name some in {}",
                Flag("--only"));
  const PaletteScan scan(palette_, glowing_, options_.metric);
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      if (mask.at(x, y).a > 128 && !result.is_hole(x, y))
        result.at(x, y) = scan.nearest(image.at(x, y).rgb());
    }
  }
}

}  // namespace palkiln
