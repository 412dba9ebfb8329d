#include "palkiln/colormap/passage.h"

#include <algorithm>
#include <cmath>

#include "palkiln/palette/ramps.h"

namespace palkiln {
namespace {

constexpr double kBlendWidth = 0.25;  // A column's targets change ramp over 8 rows of 32.

// Saturation is chroma over lightness, which stays the same as a colour darkens.
constexpr double kGreySaturation = 0.02;
// An entry of more saturation than this counts as a colour, and not as a tinted grey.
constexpr double kMostTintSaturation = 0.17;
constexpr double kMostTintTurn = 50;  // In degrees from the shadow hue.

// A ramp for shadows must have entries all along this range of Oklab lightness.
constexpr double kShadowFloor = 0.2, kShadowCeiling = 0.55, kWidestGap = 0.15;

double saturation(Oklab color) { return color.l > 0 ? chroma(color) / color.l : 0; }
double turn_from(Oklab color, double hue_degrees) {
  return std::abs(std::remainder(hue(color) - hue_degrees, 360));
}

template <class Test>
IndexSet entries_where(const Palette& palette, const IndexSet& among, Test test) {
  IndexSet found;
  for (const std::uint8_t index : among.indices()) {
    if (test(to_oklab(palette[index]))) found.insert(index);
  }
  return found;
}

// The greys that the hue shift tints: all but the ones that --shade-into or --ramps names.
IndexSet greys_to_shift(const Palette& palette, const ColormapOptions& options) {
  if (options.hue_shift == 0 || options.solver != Solver::kRamp) return {};
  IndexSet open = palette.visible() - palette.fullbright;
  for (const RampPair& pair : options.shade_into) open = open - pair.from;
  for (const IndexSet& ramp : options.ramps) open = open - ramp;
  return entries_where(palette, open, [](Oklab color) {
    return color.l > 0 && saturation(color) < kGreySaturation;
  });
}

IndexSet tinted_greys(const Palette& palette, double shadow_hue) {
  return entries_where(palette, palette.usable(), [&](Oklab color) {
    return saturation(color) >= kGreySaturation && saturation(color) <= kMostTintSaturation &&
           turn_from(color, shadow_hue) <= kMostTintTurn;
  });
}

double mean_saturation(const Palette& palette, const IndexSet& entries) {
  double total = 0;
  for (const std::uint8_t index : entries.indices()) total += saturation(to_oklab(palette[index]));
  return total / static_cast<double>(entries.size());
}

bool spans_the_shadows(const Palette& palette, const IndexSet& entries) {
  double reached = kShadowFloor - kWidestGap / 2;
  for (const std::uint8_t index : by_lightness(palette, entries)) {
    const double lightness = to_oklab(palette[index]).l;
    if (lightness - reached > kWidestGap) break;
    reached = std::max(reached, lightness);
  }
  return reached >= kShadowCeiling - kWidestGap / 2;
}

// The least saturated ramp in the shadow hue. Without one, all the tinted greys of that hue.
std::optional<IndexSet> find_shadow_ramp(const Palette& palette, double shadow_hue) {
  const IndexSet tinted = tinted_greys(palette, shadow_hue);
  std::optional<IndexSet> best;
  double least = 0;
  for (const IndexSet& whole : find_ramps(palette)) {
    if ((whole & tinted).empty()) continue;
    // A ramp that gets half way into the shadows may go on through darker tinted greys.
    const double floor = to_oklab(palette[by_lightness(palette, whole & tinted)[0]]).l;
    const IndexSet ramp = (whole & tinted) | entries_where(palette, tinted, [&](Oklab color) {
                            return color.l < floor;
                          });
    if (floor > kShadowCeiling - kWidestGap || !spans_the_shadows(palette, ramp)) continue;
    const double strength = mean_saturation(palette, ramp);
    if (best && strength >= least) continue;
    best = ramp;
    least = strength;
  }
  return best || !spans_the_shadows(palette, tinted) ? best : tinted;
}

}  // namespace

Passage::Passage(const Palette& palette, const RampPair& ramps, double first, double last,
                 const IndexSet& also_allowed)
    : from_(ramps.from), first_(first), last_(last) {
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
  destination_ = ramps.to | also_allowed | (darker - ramps.from) | darkest;
}

double Passage::share(Srgb8 color, double faded) const {
  const double position =
      lightest_ > darkest_ ? (toe(to_oklab(color).l) - darkest_) / (lightest_ - darkest_) : 0.5;
  const double crossing = first_ + (last_ - first_) * position;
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

std::vector<Passage> passages_for(const Palette& palette, const ColormapOptions& options) {
  constexpr double kFirstCrossing = 0.19, kLastCrossing = 0.44;
  std::vector<Passage> passages;
  for (const RampPair& pair : options.shade_into)
    passages.emplace_back(palette, pair, kFirstCrossing, kLastCrossing);

  const IndexSet greys = greys_to_shift(palette, options);
  if (const auto ramp =
          greys.empty() ? std::nullopt : find_shadow_ramp(palette, options.shadow_hue)) {
    // The more degrees, the sooner greys cross, but never close to the camera. Into a saturated
    // ramp they cross later, since it tints more.
    constexpr double kGentleSaturation = 0.07;
    const double degrees =
        options.hue_shift * std::min(1.0, kGentleSaturation / mean_saturation(palette, *ramp));
    const double delay = 16 / (16 + degrees);
    passages.emplace_back(palette, RampPair{greys, *ramp}, 0.12 + 0.8 * delay * delay,
                          0.2 + 0.9 * delay, tinted_greys(palette, options.shadow_hue));
  }
  return passages;
}

IndexSet greys_that_cannot_shift(const Palette& palette, const ColormapOptions& options) {
  const IndexSet greys = greys_to_shift(palette, options);
  return greys.empty() || find_shadow_ramp(palette, options.shadow_hue) ? IndexSet() : greys;
}

}  // namespace palkiln
