#include "palkiln/bake/glow.h"

#include <algorithm>

#include "palkiln/color/ciede2000.h"
#include "palkiln/image/passes.h"
#include "palkiln/values.h"

namespace palkiln {

RgbaImage read_glow(RgbaImage mask, Size picture) {
  if (!mask.empty() && mask.size() != picture) {
    throw Error("it is {}x{}, and its glow mask {}x{}; they must be of one size", picture.width,
                picture.height, mask.width, mask.height);
  }
  for (Rgba8& pixel : mask.pixels)
    pixel.a = pixel.a >= 128 && std::max({pixel.r, pixel.g, pixel.b}) >= kLeastGlow ? 255 : 0;
  return mask;
}

Warnings check_glow(const RgbaImage& colors, const RgbaImage& mask, const IndexedImage& result,
                    const Palette& palette) {
  constexpr double kOtherColor = 25;  // In CIEDE2000: about from orange to yellow.
  std::size_t glowing = 0, far_off = 0;
  Point example;
  for (int y = 0; y < mask.height; ++y) {
    for (int x = 0; x < mask.width; ++x) {
      if (mask.at(x, y).a <= 128 || result.is_hole(x, y)) continue;
      ++glowing;
      if (ciede2000(to_cielab(colors.at(x, y).rgb()), to_cielab(palette[result.at(x, y)])) <
          kOtherColor)
        continue;
      ++far_off;
      example = {x, y};
    }
  }
  if (4 * far_off <= glowing) return {};
  return {{Warning::Kind::kAdvice,
           Message::format(
               "no fullbright is like its glowing {}, which became {}; add such an entry to {}",
               to_hex(colors.at(example.x, example.y).rgb()),
               to_hex(palette[result.at(example.x, example.y)]), Flag("--fullbright"))}};
}

}  // namespace palkiln
