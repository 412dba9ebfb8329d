// A ramp from one colour. Lightness goes in even steps from each end to that colour, and hue and
// chroma are functions of the lightness.

#include "palkiln/palette/ramp_shape.h"

#include <algorithm>
#include <cmath>

#include "palkiln/color/oklab.h"
#include "palkiln/palette/ramps.h"

namespace palkiln {
namespace {

// Violet lies opposite a greenish yellow, so yellows darken through orange and greens through teal.
constexpr double kUsualShadowHue = 300, kUsualTurn = 20;
constexpr double kSameLightness = 0.01;  // People write a lightness with two decimals.

struct Ends {
  double light = 0, dark = 0;
};

// The lightness of a ramp's two ends, where none is asked for. `own` is the lightness of the ramp's
// colour. A short ramp stays near that, and has more shades than highlights.
Ends usual_ends(double own, int length) {
  constexpr double kLightest = 0.92, kDarkest = 0.2, kLargestStep = 0.14, kShareAbove = 0.4;
  const double top = std::max(kLightest, own), bottom = std::min(kDarkest, own);
  const double span = std::min(top - bottom, kLargestStep * (length - 1));
  const double light = std::max(std::min(own + kShareAbove * span, top), bottom + span);
  // Both ends move a little, so that the colour is a whole number of steps from each.
  const double step = span / (length - 1);
  const double even = own + step * std::floor((light - own) / step + 0.5);
  return {std::min(even, std::max(own, 0.97)), std::max(even - span, std::min(own, 0.15))};
}

// The chroma is greatest in the middle tones, and falls to nothing at black and at white. A pale or
// a deep colour `own` is not at that peak, so its ramp gains a little chroma toward the middle
// tones.
double chroma_at(double lightness, Oklab own) {
  constexpr double kMostGain = 0.6;
  const double peak = std::clamp(own.l, 0.45, 0.72);
  const auto bell = [&](double at) {
    const double away = std::min(at < peak ? (peak - at) / peak : (at - peak) / (1 - peak), 0.999);
    return 1 - away * std::sqrt(away);
  };
  const double gain = kMostGain * (1 - bell(own.l));
  if ((lightness - peak) * (own.l - peak) <= 0) return chroma(own) * (1 + gain) * bell(lightness);
  const double share = (lightness - peak) / (own.l - peak);
  return chroma(own) * (share < 1 ? 1 + gain * (1 - share * share) : bell(lightness) / bell(own.l));
}

// `turn` is in degrees toward the shadow hue, or away from it if negative. The hue goes the shorter
// way round, and stops at the shadow hue or its opposite.
double hue_after(double turn, double own, double shadow_hue) {
  constexpr double kSameHue = 12, kYellow = 110;
  const double gap = std::remainder(shadow_hue - own, 360);
  // From the shadow hue itself, both directions lead away. We turn toward yellow, so that a blue
  // pales into cyan.
  if (turn < 0 && std::abs(gap) < kSameHue)
    return own + (std::remainder(kYellow - own, 360) < 0 ? turn : -turn);
  return own + (gap < 0 ? -1 : 1) * std::clamp(turn, std::abs(gap) - 180, std::abs(gap));
}

// A grey has no hue to turn, so it gets a tint instead.
Oklab tinted(Oklab color, Oklab own, double turn, double shadow_hue) {
  constexpr double kTintPerDegree = 0.001, kMostTint = 0.04, kDull = 0.04;
  const double dullness = std::max(0.0, 1 - chroma(own) / kDull);
  const double amount = std::clamp(kTintPerDegree * turn, -kMostTint, kMostTint) * dullness;
  const Oklab tint = from_polar(0, amount > 0 ? amount : amount / 2, shadow_hue);
  return {color.l, color.a + tint.a, color.b + tint.b};
}

}  // namespace

bool fits_its_lightness(const RampShape& shape) {
  if (!shape.lightness) return true;
  const double own = to_oklab(shape.color).l;
  const auto [dark, light] = std::minmax(shape.lightness->first, shape.lightness->second);
  return own > dark - kSameLightness && own < light + kSameLightness;
}

std::vector<Srgb8> draw_ramp(const RampShape& shape, int length, std::optional<double> shadow_hue,
                             int bits) {
  std::vector<Srgb8> colors(length, round_to_bits(shape.color, bits));
  if (length == 1) return colors;
  Oklab own = to_oklab(shape.color);
  // Below this lightness, even steps would be less than a byte apart.
  if (!shape.lightness) own.l = std::max(own.l, 0.1);
  const bool rises = shape.lightness && shape.lightness->first < shape.lightness->second;
  const Ends ends = !shape.lightness ? usual_ends(own.l, length)
                    : rises          ? Ends{shape.lightness->second, shape.lightness->first}
                                     : Ends{shape.lightness->first, shape.lightness->second};
  const int last = length - 1;
  const double span = ends.light - ends.dark;
  int place =
      static_cast<int>(std::lround(std::clamp((ends.light - own.l) / span, 0.0, 1.0) * last));
  // The colour replaces an end whose lightness was asked for only if it has that lightness, or if
  // the ramp has no entry between its ends.
  if (shape.lightness && length > 2) {
    if (ends.light - own.l > kSameLightness) place = std::max(place, 1);
    if (own.l - ends.dark > kSameLightness) place = std::min(place, last - 1);
  }

  const double shadow = shadow_hue.value_or(kUsualShadowHue);
  for (int position = 0; position < length; ++position) {
    if (position == place) continue;
    const double reach = (position < place ? ends.light : ends.dark) - own.l;
    const double rise = reach * (position - place) / ((position < place ? 0 : last) - place);
    // An end that is close to the colour turns less, or the hue would jump there.
    const double turn = shape.hue_shift.value_or(kUsualTurn) * -rise /
                        std::max(std::abs(reach), shape.hue_shift ? span / 4 : 0.3);
    Oklab color =
        from_polar(own.l + rise, chroma_at(own.l + rise, own), hue_after(turn, hue(own), shadow));
    if (shadow_hue || shape.hue_shift) color = tinted(color, own, turn, shadow);
    colors[position] = round_to_bits(into_gamut(color), bits);
  }
  if (rises) std::ranges::reverse(colors);
  return colors;
}

}  // namespace palkiln
