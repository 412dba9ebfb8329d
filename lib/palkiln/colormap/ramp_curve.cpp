#include "palkiln/colormap/ramp_curve.h"

#include <algorithm>
#include <cmath>

#include "palkiln/palette/ramps.h"

namespace palkiln {

RampCurve::RampCurve(const Palette& palette, const IndexSet& entries) : entries_(entries) {
  for (const std::uint8_t index : by_lightness(palette, entries))
    points_.push_back(to_oklab(palette[index]));
}

Oklab RampCurve::at(double lightness) const {
  const auto above = std::ranges::upper_bound(points_, lightness, {}, &Oklab::l);
  const Oklab low = above == points_.begin() ? Oklab{} : *(above - 1);
  const Oklab high = above == points_.end() ? low : *above;
  const double part = high.l > low.l ? (lightness - low.l) / (high.l - low.l) : 0;
  return {lightness, low.a + (high.a - low.a) * part, low.b + (high.b - low.b) * part};
}

// Each ramp pulls sideways from its own hue, by as many degrees as it turns.
double shadow_hue_of(const Palette& palette) {
  if (palette.shadow_hue) return *palette.shadow_hue;
  constexpr double kLeastChroma = 0.015, kPlainTurn = 4;
  // Warm ramps that turn toward red pull past it, since nothing pulls back from the other side.
  constexpr double kNearOrange = 80;
  Oklab pull;
  int count = 0;
  for (const IndexSet& ramp : shading_ramps(palette)) {
    if ((ramp - palette.fullbright - palette.spare).empty()) continue;
    const RampCurve curve(palette, ramp);
    const double span = curve.lightest() - curve.darkest();
    const Oklab light = curve.at(curve.darkest() + 0.8 * span),
                dark = curve.at(curve.darkest() + 0.2 * span);
    if (std::min(chroma(light), chroma(dark)) < kLeastChroma) continue;
    const double turn = std::remainder(hue(dark) - hue(light), 360);
    const Oklab own = from_polar(0, turn, hue(light) + turn / 2 + 90);
    pull = {0, pull.a + own.a, pull.b + own.b};
    ++count;
  }
  const bool is_plain = chroma(pull) > kPlainTurn * count;
  return is_plain && std::abs(std::remainder(hue(pull) - kOrangeHue, 360)) > kNearOrange
             ? hue(pull)
             : kOrangeHue;
}

}  // namespace palkiln
