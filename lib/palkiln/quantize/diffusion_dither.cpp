#include "palkiln/quantize/diffusion_dither.h"

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "palkiln/base/parallel.h"
#include "palkiln/image/tiling.h"

namespace palkiln {
namespace {

// Where the palette cannot reach a colour at all, the error would pile up without a bound, and
// smear into what comes next. But the bound must let it span the palette's widest gap.
float error_bound(const Palette& palette, const IndexSet& entries) {
  constexpr float kLeastBound = 0.25;
  float widest = 0;
  for (const auto channel : {&Srgb8::r, &Srgb8::g, &Srgb8::b}) {
    std::array<bool, 256> occurs{};
    for (const std::uint8_t index : entries.indices()) occurs[palette[index].*channel] = true;
    float last = 1;
    for (int byte = 0; byte < 256; ++byte) {
      if (occurs[byte])
        widest = std::max(widest, kLinearOfByte[byte] - std::exchange(last, kLinearOfByte[byte]));
    }
  }
  return kLeastBound + widest;
}

// Diffuses a small picture: in one run, without bands, and matching each colour exactly.
void diffuse_exactly(const Diffusion& diffusion, const RgbaImage& image, IndexedImage& result) {
  const int width = image.width;
  const auto share_of = [&](float error) {
    return std::clamp(error, -diffusion.bound, diffusion.bound) * diffusion.sixteenth;
  };
  // What this row and the next inherit, with a cell to spare at each end.
  std::vector<Light> here(width + 2), below(width + 2);
  for (int row = diffusion.is_tile ? -kWarmUpRows : 0; row < image.height; ++row) {
    const int y = wrap(row, image.height), step = row % 2 == 0 ? 1 : -1;
    Light ahead;
    for (int x = step > 0 ? 0 : width - 1; x >= 0 && x < width; x += step) {
      const Light error = std::exchange(ahead, {}) + here[x + 1];
      if (result.is_hole(x, y)) continue;
      if (image.at(x, y).rgb() == diffusion.feedback.palette()[result.at(x, y)]) continue;
      const Light color = Light::of(image.at(x, y).rgb());
      const std::uint8_t index = diffusion.feedback.choose(color, error);
      if (row >= 0) result.at(x, y) = index;

      const Light left = color + error - diffusion.feedback.light_of(index);
      const Light sixteenth{share_of(left.r), share_of(left.g), share_of(left.b)};
      ahead = sixteenth * 7;
      below[x + 1 - step] += sixteenth * 3;
      below[x + 1] += sixteenth * 5;
      below[x + 1 + step] += sixteenth;
    }
    if (diffusion.is_tile) {
      below[width] += below[0];
      below[1] += below[width + 1];
      below[step > 0 ? 1 : width] += ahead;
    }
    here.swap(below);
    std::ranges::fill(below, Light{});
  }
}

}  // namespace

DiffusionDither::DiffusionDither(const ErrorFeedback& feedback, const QuantizeOptions& options)
    : boxes_(kDiffusionBoxes * sizeof(std::uint16_t)),
      diffusion_{feedback, error_bound(feedback.palette(), feedback.entries()),
                 static_cast<float>(options.dither_strength) / 16, options.wrap,
                 boxes_.as<std::atomic<std::uint16_t>>()} {}

void DiffusionDither::apply(const RgbaImage& image, IndexedImage& result) const {
  // Below the least height, warming the bands up would be too much of the work.
  constexpr int kGroups = 2, kLeastHeight = 640;
  if (image.height < kLeastHeight) return diffuse_exactly(diffusion_, image, result);

  // An even number of rows, so that the serpentine's direction alternates across bands too.
  const int height = ((image.height - 1) / (2 * kBandsAtOnce * kGroups) + 1) * 2;
  Raster<std::uint8_t> diffused(image.size());
  parallel_for(kGroups, [&](std::size_t group) {
    const int top = static_cast<int>(group) * kBandsAtOnce * height;
    diffuse_bands(diffusion_, image, result, {top, height}, diffused);
  });
  result.pixels = std::move(diffused.pixels);
}

}  // namespace palkiln
