#include "palkiln/image/soft_alpha.h"

#include <algorithm>

namespace palkiln {
namespace {

// From 0 to 63, by Bayer's matrix of 8x8.
int stipple_rank(Point at) {
  int rank = 0;
  for (int bit = 0; bit < 3; ++bit)
    rank = rank << 2 | ((at.x ^ at.y) >> bit & 1) << 1 | (at.y >> bit & 1);
  return rank;
}

// An additive table adds the encoded values, so alpha scales the encoded values too. A pixel that
// would add almost nothing becomes a hole, since even the palette's darkest entry may add more.
Rgba8 as_added(Rgba8 pixel) {
  constexpr int kFaintest = 4;
  for (std::uint8_t* channel : {&pixel.r, &pixel.g, &pixel.b})
    *channel = (*channel * pixel.a + 127) / 255;
  return with_alpha(pixel.rgb(), std::max({pixel.r, pixel.g, pixel.b}) < kFaintest ? 0 : 255);
}

}  // namespace

void harden_alpha(RgbaImage& image, SoftAlpha way) {
  const Point origin = image.origin.value_or(Point{});
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      Rgba8& pixel = image.at(x, y);
      if (way == SoftAlpha::kAdditive) {
        pixel = as_added(pixel);
      } else {
        pixel.a = pixel.a >= 4 * stipple_rank(Point{x, y} - origin) + 2 ? 255 : 0;
      }
    }
  }
}

}  // namespace palkiln
