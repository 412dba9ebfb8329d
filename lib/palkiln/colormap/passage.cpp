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

Passage::Passage(const Palette& palette, const RampPair& ramps)
    : from_(ramps.from), to_(palette, ramps.to) {
  const Bytes from = by_lightness(palette, ramps.from);
  darkest_ = toe(to_oklab(palette[from.front()]).l);
  lightest_ = toe(to_oklab(palette[from.back()]).l);

  // A column must still reach the dark, even if the second ramp does not.
  const IndexSet darker = entries_where(palette, palette.usable(),
                                        [&](Oklab color) { return color.l < to_.darkest(); });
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
  return to_srgb(to_linear(to_.at(to_oklab(shade).l)));
}

}  // namespace palkiln
