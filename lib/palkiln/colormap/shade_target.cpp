#include "palkiln/colormap/shade_target.h"

#include <algorithm>
#include <cmath>

#include "palkiln/base/portable_math.h"
#include "palkiln/quantize/nearest.h"

namespace palkiln {

Oklab shift_hue(Oklab color, double hue_degrees, double degrees) {
  // What a grey gains for each degree of hue shift, and the saturation at which a colour gains
  // none. Both are Oklab chroma over lightness, which stays the same as a colour darkens.
  constexpr double kTintPerDegree = 0.004, kDullLimit = 0.4;
  if (color.l <= 0 || degrees == 0) return color;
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

bool is_plain_light(const ColormapOptions& options) {
  const Srgb8 light = options.light;
  return options.fade == kBlack && light.r == light.g && light.g == light.b;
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
  if (const double degrees = options.hue_shift.value_or(kUsualHueShift); degrees != 0) {
    own = to_srgb(to_linear(
        shift_hue(to_oklab(own), options.shadow_hue.value_or(kOrangeHue), degrees * darkness)));
  }
  return with_fog(own, darkness, options.fade);
}

ShadeTargets::ShadeTargets(const Palette& palette, const ColormapOptions& options)
    : palette_(palette), options_(options), ramps_(ramp_curves(palette)) {
  const RampTurn turn = turn_of(ramps_);
  shadow_hue_ = options.shadow_hue.value_or(palette.shadow_hue.value_or(turn.shadow_hue));
  is_shift_asked_for_ = options.hue_shift ? options.hue_shift != 0 : options.shadow_hue.has_value();
  // Targets follow named ramps. The runs of a plain palette may not be meant as ramps, and in old
  // games their dark ends are far more vivid than their pale tops should become. So such runs are
  // followed only if they turn in hue, which shows that they were drawn as shades.
  follows_ramps_ = !palette.ramps.empty() || turn.is_plainly_drawn;
  // No hue shift is added by default to ramps that turn by themselves, nor to an artist's ramps
  // under fog or a coloured light.
  const bool has_its_hues = turn.is_plainly_drawn || (follows_ramps_ && !is_plain_light(options));
  hue_shift_ =
      options.hue_shift.value_or(has_its_hues && !is_shift_asked_for_ ? 0 : kUsualHueShift);
  if (options.solver != Solver::kRamp || !is_plain_light(options)) return;
  for (const RampCurve& ramp : ramps_) {
    for (const std::uint8_t index : ramp.entries().indices()) ramp_at_[index] = &ramp;
  }
}

Srgb ShadeTargets::of(std::uint8_t index, double darkness) const {
  const Srgb dimmed =
      mix(under_light(to_srgb(palette_[index]), options_.light), to_srgb(kBlack), darkness);
  const RampCurve* ramp = follows_ramps_ ? ramp_of(index) : nullptr;
  if (ramp == nullptr && hue_shift_ == 0) return with_fog(dimmed, darkness, options_.fade);
  // A strong shift carries a ramp's shades into another ramp. If all its columns crossed in one
  // row, a ring would run across floor and ceiling, so the darker columns cross sooner.
  const double head_start = std::clamp(1 + 3 * (0.55 - to_oklab(palette_[index]).l), 0.6, 1.3);
  const double share = is_shift_asked_for_ ? portable::pow(darkness, 1 / head_start) : darkness;
  const Oklab own = to_oklab(dimmed);
  const Oklab shifted =
      shift_hue(ramp != nullptr ? ramp->at(own.l) : own, shadow_hue_, hue_shift_ * share);
  return with_fog(to_srgb(to_linear(shifted)), darkness, options_.fade);
}

std::array<int, 3> ShadeTargets::lead_of(std::uint8_t index, double darkness) const {
  const Srgb aimed = of(index, darkness), plain = true_shade(palette_[index], darkness, options_);
  const auto lead = [](double gap) {
    return static_cast<int>(std::nearbyint(std::clamp(gap, -127.0, 127.0)));
  };
  return {lead(aimed.r - plain.r), lead(aimed.g - plain.g), lead(aimed.b - plain.b)};
}

Srgb ShadeTargets::of_pixel(Srgb8 source, std::uint8_t index, double darkness) const {
  const Srgb own = true_shade(source, darkness, options_);
  const std::array<int, 3> lead = lead_of(index, darkness);
  const auto clipped = [](double value) { return std::clamp(value, 0.0, 255.0); };
  return {clipped(own.r + lead[0]), clipped(own.g + lead[1]), clipped(own.b + lead[2])};
}

std::uint8_t fade_entry(const Palette& palette, Srgb8 fade) {
  // Near black, Oklab would choose a grey that is plain to see over a tinted entry that looks
  // black.
  const Metric metric = fade == kBlack ? Metric::kEuclidean : Metric::kOklabTuned;
  return PaletteScan(palette, palette.usable(), metric).nearest(fade);
}

double fade_lightness(const Palette& palette, Srgb8 fade) {
  return fade == kBlack ? 0 : to_oklab(palette[fade_entry(palette, fade)]).l;
}

}  // namespace palkiln
