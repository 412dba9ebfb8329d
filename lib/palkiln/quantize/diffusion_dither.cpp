#include <algorithm>
#include <array>
#include <utility>

#include "palkiln/image/tiling.h"
#include "palkiln/quantize/dither.h"
#include "palkiln/quantize/light.h"

namespace palkiln {
namespace {

constexpr int kWarmUpRows = 16;  // Of a tile's bottom, to learn what its top inherits.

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

Light bounded(Light error, float limit) {
  const auto bound = [&](float value) { return std::min(std::max(value, -limit), limit); };
  return {bound(error.r), bound(error.g), bound(error.b)};
}

}  // namespace

void dither_diffusion(const DitherContext& context, const RgbaImage& image, bool is_tile,
                      IndexedImage& result) {
  const ErrorFeedback& feedback = context.feedback;
  const float bound = error_bound(context.palette, feedback.entries());
  const int width = image.width;
  // What this row and the next inherit, with a cell to spare at each end.
  std::vector<Light> here(width + 2);
  std::vector<Light> below(width + 2);
  Light ahead;
  for (int row = is_tile ? -kWarmUpRows : 0; row < image.height; ++row) {
    const int y = wrap(row, image.height);
    const int step = row % 2 == 0 ? 1 : -1;
    for (int x = step > 0 ? 0 : width - 1; x >= 0 && x < width; x += step) {
      if (result.is_hole(x, y)) {
        ahead = {};
        continue;
      }
      const Light source = Light::of(image.at(x, y).rgb());
      const Light error = here[x + 1] + ahead;
      const std::uint8_t index = result.at(x, y) = feedback.choose(source, error);
      const Light sixteenth =
          bounded(source + error - feedback.light_of(index), bound) * (context.strength / 16);
      ahead = sixteenth * 7;
      below[x + 1 - step] += sixteenth * 3;
      below[x + 1] += sixteenth * 5;
      below[x + 1 + step] += sixteenth;
    }
    if (is_tile) {
      below[width] += below[0];
      below[1] += below[width + 1];
      below[step > 0 ? 1 : width] += ahead;
    }
    ahead = {};
    here.swap(below);
    std::ranges::fill(below, Light{});
  }
}

}  // namespace palkiln
