#include "palkiln/image/adjust.h"

#include <array>

#include "palkiln/base/parallel.h"
#include "palkiln/base/portable_math.h"
#include "palkiln/color/linear_tables.h"
#include "palkiln/color/oklab.h"
#include "palkiln/image/tiling.h"

namespace palkiln {
namespace {

Srgb8 saturate(Srgb8 color, double factor) {
  const Oklab lab = to_oklab(color);
  return to_srgb8(to_linear(Oklab{lab.l, lab.a * factor, lab.b * factor}));
}

}  // namespace

void adjust_tone(RgbaImage& image, const Tone& tone) {
  if (tone == Tone{}) return;
  const double gain = portable::pow(2, tone.exposure);
  std::array<std::uint8_t, 256> curve{};
  for (int byte = 0; byte < 256; ++byte) {
    const double exposed = to_srgb(LinearRgb{kLinearOfByte[byte] * gain}).r;
    curve[byte] = to_srgb8(Srgb{127.5 + (exposed - 127.5) * tone.contrast}).r;
  }
  parallel_rows(image.width, image.height, [&](int y) {
    for (Rgba8& pixel : image.row(y)) {
      const Srgb8 color{curve[pixel.r], curve[pixel.g], curve[pixel.b]};
      const bool keeps_chroma = tone.saturation == 1 || pixel.a == 0;
      pixel = with_alpha(keeps_chroma ? color : saturate(color, tone.saturation), pixel.a);
    }
  });
}

RgbaImage sharpen(const RgbaImage& image, double amount, bool is_tile) {
  RgbaImage result = image;
  parallel_rows(image.width, image.height, [&](int y) {
    for (int x = 0; x < image.width; ++x) {
      const Rgba8 pixel = image.at(x, y);
      if (pixel.a == 0) continue;
      int r = 0, g = 0, b = 0, total = 0;
      for_each_near(image.size(), {x, y}, is_tile, [&](Point at, Point offset) {
        const Rgba8 near = image.at(at.x, at.y);
        const int weight = near.a * (2 - std::abs(offset.x)) * (2 - std::abs(offset.y));
        r += weight * near.r;
        g += weight * near.g;
        b += weight * near.b;
        total += weight;
      });
      const Srgb blurred{1.0 * r / total, 1.0 * g / total, 1.0 * b / total};
      result.at(x, y) = with_alpha(to_srgb8(mix(to_srgb(pixel.rgb()), blurred, -amount)), pixel.a);
    }
  });
  return result;
}

}  // namespace palkiln
