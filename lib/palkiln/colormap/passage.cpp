#include "palkiln/colormap/passage.h"

#include <algorithm>
#include <cmath>

#include "palkiln/palette/ramps.h"

namespace palkiln {
namespace {

constexpr double kBlendWidth = 0.25;  // A column's targets change ramp over 8 rows of 32.

// How far the light has faded when the darkest and the lightest colour cross.
constexpr double kFirstCrossing = 0.19, kLastCrossing = 0.44;

template <class Test>
IndexSet entries_where(const Palette& palette, const IndexSet& among, Test test) {
  IndexSet found;
  for (const std::uint8_t index : among.indices()) {
    if (test(to_oklab(palette[index]))) found.insert(index);
  }
  return found;
}

}  // namespace

Passage::Passage(const Palette& palette, const RampPair& ramps) : from_(ramps.from) {
  const Bytes from = by_lightness(palette, ramps.from);
  darkest_ = toe(to_oklab(palette[from.front()]).l);
  lightest_ = toe(to_oklab(palette[from.back()]).l);
  for (const std::uint8_t index : by_lightness(palette, ramps.to))
    guide_.push_back(to_oklab(palette[index]));

  // A column must still reach the dark if the ramp does not.
  const IndexSet darker = entries_where(palette, palette.usable(),
                                        [&](Oklab color) { return color.l < guide_.front().l; });
  const IndexSet darkest =
      darker.empty()
          ? darker
          : entries_where(palette, darker,
                          [floor = to_oklab(palette[by_lightness(palette, darker)[0]]).l](
                              Oklab color) { return color.l == floor; });
  destination_ = ramps.to | (darker - ramps.from) | darkest;
}

double Passage::share(Srgb8 color, double faded) const {
  const double position =
      lightest_ > darkest_ ? (toe(to_oklab(color).l) - darkest_) / (lightest_ - darkest_) : 0.5;
  const double crossing = kFirstCrossing + (kLastCrossing - kFirstCrossing) * position;
  return std::clamp(0.5 + (faded - crossing) / kBlendWidth, 0.0, 1.0);
}

Srgb Passage::counterpart(Srgb shade) const {
  const double lightness = to_oklab(shade).l;
  const auto above = std::ranges::upper_bound(guide_, lightness, {}, &Oklab::l);
  const Oklab low = above == guide_.begin() ? Oklab{} : *(above - 1);
  const Oklab high = above == guide_.end() ? low : *above;
  const double part = high.l > low.l ? (lightness - low.l) / (high.l - low.l) : 0;
  return to_srgb(to_linear(
      Oklab{lightness, low.a + (high.a - low.a) * part, low.b + (high.b - low.b) * part}));
}

}  // namespace palkiln
