#include "palkiln/colormap/shade_target.h"

#include <algorithm>
#include <cmath>

#include "palkiln/base/portable_math.h"
#include "palkiln/colormap/tune.h"
#include "palkiln/palette/ramps.h"
#include "palkiln/quantize/nearest.h"

namespace palkiln {
namespace {

// Nobody has said that a run of a plain palette is a ramp. A colour follows it unless it is far
// more vivid than the colour's true shades, as Doom's pure reds are below its pale ones.
double following_of(const RampCurve& ramp, Srgb8 color) {
  double excess = 0;
  for (const double darkness : {0.25, 0.5}) {
    const Oklab dimmed = to_oklab(mix(to_srgb(color), to_srgb(kBlack), darkness));
    excess = std::max(excess, chroma(ramp.at(dimmed.l)) - chroma(dimmed));
  }
  return TUNE(FOLLOW, 1) * std::clamp((TUNE(FAR, 0.09) - excess) / TUNE(SPAN, 0.04), 0.0, 1.0);
}

}  // namespace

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
    : palette_(palette),
      options_(options),
      shadow_hue_(options.shadow_hue ? *options.shadow_hue : shadow_hue_of(palette)) {
  const double hue_shift = options.hue_shift.value_or(kUsualHueShift);
  columns_.fill({.hue_shift = hue_shift});
  // Fog and coloured light take a colour off every ramp.
  const Srgb8 light = options.light;
  if (options.solver != Solver::kRamp || options.fade != kBlack || light.r != light.g ||
      light.g != light.b)
    return;
  const bool is_shift_asked_for =
      options.hue_shift ? hue_shift != 0 : options.shadow_hue.has_value();
  for (const IndexSet& entries : shading_ramps(palette)) {
    if ((entries - palette.spare).empty()) continue;
    const RampCurve& ramp = ramps_.emplace_back(palette, entries);
    for (const std::uint8_t index : entries.indices()) {
      Column& column = columns_[index];
      column.ramp = static_cast<int>(ramps_.size()) - 1;
      const bool is_named = ramp_at(palette, index) != nullptr;
      column.following = is_named ? 1 : following_of(ramp, palette[index]);
      column.is_as_drawn = is_named && !is_shift_asked_for;
      if (column.is_as_drawn) column.hue_shift = 0;
    }
  }
}

const RampCurve* ShadeTargets::ramp_of(std::uint8_t index) const {
  return columns_[index].ramp < 0 ? nullptr : &ramps_[columns_[index].ramp];
}

Srgb ShadeTargets::of(std::uint8_t index, double darkness) const {
  const Column& column = columns_[index];
  const Srgb dimmed =
      mix(under_light(to_srgb(palette_[index]), options_.light), to_srgb(kBlack), darkness);
  if (column.following == 0 && column.hue_shift == 0)
    return with_fog(dimmed, darkness, options_.fade);
  Oklab own = to_oklab(dimmed);
  if (column.following > 0) {
    const Oklab drawn = ramps_[column.ramp].at(own.l);
    own.a += column.following * (drawn.a - own.a);
    own.b += column.following * (drawn.b - own.b);
  }
  own = shift_hue(own, shadow_hue_, column.hue_shift * darkness);
  return with_fog(to_srgb(to_linear(own)), darkness, options_.fade);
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
  // Near black, Oklab would take a grey that is plain to see over a tint that is not.
  const Metric metric = fade == kBlack ? Metric::kEuclidean : Metric::kOklabTuned;
  return PaletteScan(palette, palette.usable(), metric).nearest(fade);
}

double fade_lightness(const Palette& palette, Srgb8 fade) {
  return fade == kBlack ? 0 : to_oklab(palette[fade_entry(palette, fade)]).l;
}

}  // namespace palkiln
