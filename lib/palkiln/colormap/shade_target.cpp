#include "palkiln/colormap/shade_target.h"

#include <algorithm>
#include <cmath>

#include "palkiln/base/portable_math.h"
#include "palkiln/quantize/nearest.h"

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
  Srgb own = mix(to_srgb(color), to_srgb(kBlack), darkness);
  if (options.hue_shift != 0) {
    own = to_srgb(
        to_linear(shift_hue(to_oklab(own), options.shadow_hue, options.hue_shift * darkness)));
  }
  const Srgb fog = mix(to_srgb(kBlack), to_srgb(options.fade), darkness);
  return {own.r + fog.r, own.g + fog.g, own.b + fog.b};
}

std::uint8_t fade_entry(const Palette& palette, Srgb8 fade) {
  // Near black, Oklab would take a grey that is plain to see over a tint that is not.
  const Metric metric = fade == kBlack ? Metric::kEuclidean : Metric::kOklabTuned;
  return PaletteScan(palette, palette.usable(), metric).nearest(fade);
}

double fade_lightness(const Palette& palette, Srgb8 fade) {
  return fade == kBlack ? 0 : to_oklab(palette[fade_entry(palette, fade)]).l;
}

}  // namespace palkiln
