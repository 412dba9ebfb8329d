#include "palkiln/colormap/shade_target.h"

#include <algorithm>
#include <cmath>

#include "palkiln/base/portable_math.h"

namespace palkiln {
namespace {

// Both are chroma over lightness, which stays the same as a colour darkens.
constexpr double kTintPerDegree = 0.004;  // What a pure grey gains.
constexpr double kGreyLimit = 0.05;       // From here on a colour has a hue of its own.

}  // namespace

Oklab shift_hue(Oklab color, double hue_degrees, double degrees) {
  if (color.l <= 0) return color;
  const double own_hue = hue(color);
  const double gap = std::remainder(hue_degrees - own_hue, 360);
  // The sine is zero at the opposite hue, where a turn would have to choose a side.
  const double turn =
      std::clamp(degrees * portable::sin(portable::radians(gap)), -std::abs(gap), std::abs(gap));
  const Oklab turned = from_polar(color.l, chroma(color), own_hue + turn);

  const double greyness = std::max(0.0, 1 - chroma(color) / color.l / kGreyLimit);
  const double gain = std::min(kTintPerDegree * degrees, kGreyLimit) * greyness * color.l;
  const Oklab tint = from_polar(0, gain, hue_degrees);
  return {turned.l, turned.a + tint.a, turned.b + tint.b};
}

Srgb shade_target(Srgb8 color, double darkness, const ColormapOptions& options) {
  const Srgb dimmed = mix(to_srgb(color), to_srgb(kBlack), darkness);
  if (options.hue_shift == 0) return dimmed;
  return to_srgb(
      to_linear(shift_hue(to_oklab(dimmed), options.shadow_hue, options.hue_shift * darkness)));
}

}  // namespace palkiln
