#include "palkiln/quantize/diffusion_dither.h"

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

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

}  // namespace

DiffusionDither::DiffusionDither(const Palette& palette, const IndexSet& entries,
                                 const Matcher& matcher, const QuantizeOptions& options)
    : palette_(palette),
      matcher_(matcher),
      euclidean_(palette, entries, Metric::kEuclidean),
      bound_(error_bound(palette, entries)),
      sixteenth_(static_cast<float>(options.dither_strength) / 16),
      is_tile_(options.wrap) {
  for (int index = 0; index < palette.size(); ++index) lights_[index] = Light::of(palette[index]);
}

// For a hue that the palette lacks, a perceptual metric keeps choosing one near miss while the
// error grows. So once the error is large, the Euclidean nearest entry competes too: that finds the
// blue and green that make cyan.
inline std::uint8_t DiffusionDither::choose(Light color, Light error) const {
  constexpr float kLargeError = 0.28;  // As a length in linear light.
  const Srgb8 encoded = (color + error).encoded();
  const std::uint8_t index = matcher_.nearest(encoded);
  if (error.squared_length() < kLargeError * kLargeError) return index;
  const std::uint8_t other = euclidean_.nearest(encoded);
  const auto left_by = [&](std::uint8_t i) {
    return (color + error - lights_[i]).squared_length();
  };
  return left_by(other) < left_by(index) ? other : index;
}

void DiffusionDither::apply(const RgbaImage& image, IndexedImage& result) const {
  // A tile's last rows are first diffused only for their error. Its top row then inherits about
  // what it would from the tile above, and no seam shows.
  constexpr int kWarmUpRows = 16;
  const int width = image.width;
  const auto share_of = [&](float error) {
    return std::clamp(error, -bound_, bound_) * sixteenth_;
  };
  // What this row and the next inherit, with a cell to spare at each end.
  std::vector<Light> here(width + 2), below(width + 2);
  for (int row = is_tile_ ? -kWarmUpRows : 0; row < image.height; ++row) {
    const int y = wrap(row, image.height), step = row % 2 == 0 ? 1 : -1;
    Light ahead;
    for (int x = step > 0 ? 0 : width - 1; x >= 0 && x < width; x += step) {
      const Light error = std::exchange(ahead, {}) + here[x + 1];
      if (result.is_hole(x, y)) continue;
      if (image.at(x, y).rgb() == palette_[result.at(x, y)]) continue;
      const Light color = Light::of(image.at(x, y).rgb());
      const std::uint8_t index = choose(color, error);
      if (row >= 0) result.at(x, y) = index;

      const Light left = color + error - lights_[index];
      const Light sixteenth{share_of(left.r), share_of(left.g), share_of(left.b)};
      ahead = sixteenth * 7;
      below[x + 1 - step] += sixteenth * 3;
      below[x + 1] += sixteenth * 5;
      below[x + 1 + step] += sixteenth;
    }
    if (is_tile_) {
      below[width] += below[0];
      below[1] += below[width + 1];
      below[step > 0 ? 1 : width] += ahead;
    }
    here.swap(below);
    std::ranges::fill(below, Light{});
  }
}

}  // namespace palkiln
