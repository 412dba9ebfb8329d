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

std::vector<RampCurve> ramp_curves(const Palette& palette) {
  std::vector<RampCurve> curves;
  for (const IndexSet& ramp : shading_ramps(palette)) {
    if (!(ramp - palette.spare).empty()) curves.emplace_back(palette, ramp);
  }
  return curves;
}

// Each ramp gives a vector, its pull, at right angles to its own hue and as long as its turn in
// degrees. The mean pull is 1 to 10 in the palettes of Freedoom, Blasphemer and LibreQuake, and
// over 20 where an artist has cooled the shadows.
RampTurn turn_of(std::span<const RampCurve> ramps) {
  constexpr double kLeastChroma = 0.015, kSomePull = 4, kStrongPull = 14;
  // Warm ramps that turn toward red give a pull that points past red, since no ramp pulls back from
  // the other side. So any pull within this many degrees of orange counts as orange.
  constexpr double kNearOrange = 80;
  Oklab sum;
  int count = 0;
  for (const RampCurve& ramp : ramps) {
    const double span = ramp.lightest() - ramp.darkest();
    const Oklab light = ramp.at(ramp.darkest() + 0.8 * span),
                dark = ramp.at(ramp.darkest() + 0.2 * span);
    if (std::min(chroma(light), chroma(dark)) < kLeastChroma) continue;
    const double turn = std::remainder(hue(dark) - hue(light), 360);
    const Oklab own = from_polar(0, turn, hue(light) + turn / 2 + 90);
    sum = {0, sum.a + own.a, sum.b + own.b};
    ++count;
  }
  const double pull = chroma(sum) / std::max(count, 1);
  const bool is_orange =
      pull < kSomePull || std::abs(std::remainder(hue(sum) - kOrangeHue, 360)) < kNearOrange;
  return {is_orange ? kOrangeHue : hue(sum), pull > kStrongPull && count > 1};
}

double shadow_hue_of(const Palette& palette) {
  return palette.shadow_hue ? *palette.shadow_hue : turn_of(ramp_curves(palette)).shadow_hue;
}

}  // namespace palkiln
