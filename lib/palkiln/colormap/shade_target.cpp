#include "palkiln/colormap/shade_target.h"

#include <algorithm>
#include <cmath>

#include "palkiln/base/portable_math.h"
#include "palkiln/quantize/nearest.h"

namespace palkiln {

Oklab shift_hue(Oklab color, double hue_degrees, double degrees) {
  if (color.l <= 0) return color;
  const double own_hue = hue(color);
  const double gap = std::remainder(hue_degrees - own_hue, 360);
  // The sine is zero at the opposite hue, where a turn would have to choose a side.
  const double turn =
      std::clamp(degrees * portable::sin(portable::radians(gap)), -std::abs(gap), std::abs(gap));
  const Oklab turned = from_polar(color.l, chroma(color), own_hue + turn);

  const double dullness = std::max(0.0, 1 - chroma(color) / color.l / kDullLimit);
  const double gain = std::min(kTintPerDegree * degrees, kDullLimit / 2) * dullness * color.l;
  const Oklab tint = from_polar(0, gain, hue_degrees);
  return {turned.l, turned.a + tint.a, turned.b + tint.b};
}

double darkness_at(double step, int steps, const ColormapOptions& options) {
  const double even = step / steps;
  return (1 - options.ambient) * (options.light_curve == 1 || step == 0
                                      ? even
                                      : 1 - portable::pow(1 - even, options.light_curve));
}

Srgb under_light(Srgb color, Srgb8 light) {
  return {color.r * (light.r / 255.0), color.g * (light.g / 255.0), color.b * (light.b / 255.0)};
}

Srgb with_fog(Srgb color, double darkness, Srgb8 fade) {
  const Srgb fog = mix(to_srgb(kBlack), to_srgb(fade), darkness);
  return {color.r + fog.r, color.g + fog.g, color.b + fog.b};
}

Srgb true_shade(Srgb8 color, double darkness, const ColormapOptions& options) {
  return mix(under_light(to_srgb(color), options.light), to_srgb(options.fade), darkness);
}

Srgb shade_target(Srgb8 color, double darkness, const ColormapOptions& options) {
  Srgb own = mix(under_light(to_srgb(color), options.light), to_srgb(kBlack), darkness);
  if (options.hue_shift != 0) {
    own = to_srgb(
        to_linear(shift_hue(to_oklab(own), options.shadow_hue, options.hue_shift * darkness)));
  }
  return with_fog(own, darkness, options.fade);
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
