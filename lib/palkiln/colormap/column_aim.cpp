#include "palkiln/colormap/column_aim.h"

#include <algorithm>
#include <cmath>

#include "palkiln/base/limits.h"
#include "palkiln/colormap/shade_faults.h"
#include "palkiln/colormap/shade_target.h"
#include "palkiln/colormap/tune.h"
#include "palkiln/palette/ramps.h"

namespace palkiln {
namespace {

// An entry of another ramp costs kOffRampCost. Close to the camera every texel shows, and a wall
// that takes such entries looks mottled, so up to kNearDarkness they cost kMottleCost more. That
// falls to 0 at kFarDarkness.
constexpr double kOffRampCost = 0.25;
constexpr double kMottleCost = 0.8;
constexpr double kNearDarkness = 0.1, kFarDarkness = 0.22;
constexpr double kDark = 0.95;

constexpr float kPassageCost = 25;  // For an entry on the wrong side of a passage's crossing.

// Where Quake's light clips a colour, it may turn by this much and must keep this share of its
// saturation.
constexpr double kMostBrightTurn = 10, kLeastBrightSaturation = 0.6;
constexpr float kOffColorCost = 100, kHorizonCost = 1000;

void check_options(const Palette& palette, const ColormapOptions& options) {
  check_range("shades", options.shades, 2, 256);
  check_range("hue_shift", options.hue_shift.value_or(0), 0, 180);
  check_range("shadow_hue", options.shadow_hue.value_or(0), 0, 360);
  check_range("keep_detail", options.keep_detail, 0, 16);
  check_range("light_curve", options.light_curve, 0.1, 10);
  check_range("ambient", options.ambient, 0, 1);
  check_range("phases", options.phases, 1, 2);
  if (const Raster<std::uint64_t>& meetings = options.art.meetings;
      !meetings.empty() && (meetings.size() != Size{kPaletteSize, kPaletteSize} ||
                            meetings.pixels.size() != meetings.size().area()))
    throw UsageError("{} must be filled by its `add`", Flag("--art"));
  check_ramp_pairs(palette, options.shade_into, Flag("--shade-into"));
  for (const RampPair& pair : options.shade_into) {
    if ((pair.to & palette.usable()).empty())
      throw UsageError("{}: all of {} is excluded or fullbright, so cannot be a shade",
                       Flag("--shade-into"), pair.to.to_string());
  }
}

// A pale colour at the top of a vivid ramp is dull when dimmed, and nearest to some slate or grey.
// On a wall it would make a grey stripe in its ramp, so it pays more for leaving, unless
// the ramp is so much more vivid that it would glare.
constexpr double kPaleCost = 13;
double cost_of_paleness(const Palette& palette, const IndexSet& ramp, Srgb8 color) {
  const Oklab own = to_oklab(color);
  double most = chroma(own);
  for (const std::uint8_t index : ramp.indices()) {
    if (const Oklab other = to_oklab(palette[index]); other.l < own.l)
      most = std::max(most, chroma(other));
  }
  const auto share = [](double excess) { return std::clamp(excess / 0.02, 0.0, 1.0); };
  const double gap = most - chroma(own);
  return kPaleCost * share(chroma(own) - 0.05) * share(gap - 0.01) * share(0.15 - gap);
}

IndexSet entries_of_like_color(const Palette& palette, Srgb8 color) {
  const Shade own(to_oklab(color));
  IndexSet found;
  for (const std::uint8_t index : palette.visible().indices()) {
    const Shade other(to_oklab(palette[index]));
    const bool is_like =
        own.is_colored()
            ? std::abs(std::remainder(hue(other.lab) - hue(own.lab), 360)) <= kMostBrightTurn &&
                  other.chroma * own.lab.l >= kLeastBrightSaturation * own.chroma * other.lab.l
            : other.chroma <= 2 * own.chroma + 0.02;
    if (is_like || palette[index] == color) found.insert(index);
  }
  return found;
}

// Beyond the last row there is only the fade colour, so anything in that row which stands out from
// it draws a horizon. In the dark, even a deep blue of little lightness does.
IndexSet entries_at_the_horizon(const Palette& palette, Srgb target, std::uint8_t fade_entry,
                                Srgb8 fade) {
  constexpr double kSlack = 8;
  IndexSet entries = IndexSet::range(fade_entry, fade_entry);
  for (int index = 0; index < palette.size() && fade == kBlack; ++index) {
    const Srgb8 color = palette[index];
    if (std::max({color.r, color.g, color.b}) <= std::max({target.r, target.g, target.b}) + kSlack)
      entries.insert(index);
  }
  return entries;
}

}  // namespace

Aims::Aims(const Palette& palette, const ColormapOptions& options)
    : palette_(palette), options_(options), targets_(palette, options) {
  check_options(palette, options);
  for (const RampPair& pair : options.shade_into) passages_.emplace_back(palette, pair);
  fade_entry_ = fade_entry(palette, options.fade);
  last_lightness_ = fade_lightness(palette, options.fade);
}

IndexSet Aims::allowed_for(std::uint8_t index) const {
  const auto ramp = std::ranges::find_if(options_.ramps,
                                         [&](const IndexSet& own) { return own.contains(index); });
  // A ramp that is kept from other colours still shades its own.
  const Ramp* named = palette_.reserved.contains(index) ? ramp_at(palette_, index) : nullptr;
  if (ramp == options_.ramps.end())
    return palette_.usable() | (named != nullptr ? named->entries() & columns() : IndexSet());
  IndexSet allowed = *ramp | IndexSet::range(fade_entry_, fade_entry_);
  for (const RampPair& pair : options_.shade_into) {
    if (pair.from.contains(index)) allowed = allowed | pair.to;
  }
  return allowed & (palette_.usable() | (*ramp & columns()));
}

ColumnAim Aims::fading(std::uint8_t index, int last_step, int steps) const {
  const Srgb8 color = palette_[index];
  ColumnAim aim{index,
                allowed_for(index),
                {},
                to_srgb8(under_light(to_srgb(color), options_.light)),
                first_step() == 1,
                last_lightness_};
  const auto passage = std::ranges::find_if(
      passages_, [&](const Passage& own) { return own.from().contains(index); });
  const RampCurve* ramp = targets_.ramp_of(index);

  const Srgb8 light = options_.light;
  const bool stays_on_ramps = options_.fade == kBlack && light.r == light.g && light.g == light.b;
  const double leaving =
      TUNE(OFF, 0.25) + (ramp == nullptr || options_.phases == 2
                             ? 0
                             : TUNE(PALE, 0) * cost_of_paleness(palette_, ramp->entries(), color));
  for (int step = first_step(); step <= last_step; ++step) {
    const double darkness = darkness_at(step, steps, options_);
    CellAim& cell = aim.cells.emplace_back();
    cell.target = targets_.of(index, darkness);
    cell.is_grey = stays_on_ramps && chroma(to_oklab(color)) < 0.01;
    const double nearness =
        std::clamp((kFarDarkness - darkness) / (kFarDarkness - kNearDarkness), 0.0, 1.0);
    if (ramp != nullptr && to_oklab(cell.target).l >= ramp->darkest() - TUNE(REACH, 0.02))
      cell.preference = {
          ramp->entries(),
          static_cast<float>(targets_.is_as_drawn(index) ? TUNE(DRAWN, 25)
                                                         : leaving + TUNE(MOTTLE, 0.8) * nearness)};
    if (step == last_step && options_.ambient == 0 && (options_.fade != kBlack || darkness > kDark))
      cell.preference = {entries_at_the_horizon(palette_, cell.target, fade_entry_, options_.fade),
                         kHorizonCost};
    if (passage == passages_.end()) continue;

    const double share = passage->share(
        color, options_.ambient < 1 && step > 0 ? darkness / (1 - options_.ambient) : 0);
    const Srgb dimmed = mix(to_srgb(color), to_srgb(kBlack), darkness);
    const Srgb passed =
        with_fog(under_light(passage->counterpart(dimmed), light), darkness, options_.fade);
    // A column that passes into another ramp gets no hue shift besides.
    cell.target = mix(true_shade(color, darkness, options_), passed, step > 0 ? share : 0);
    cell.is_blending = share > 0 && share < 1;
    if (!stays_on_ramps) continue;
    if (share >= 0.5) {
      cell.preference = {passage->destination(), kPassageCost};
    } else {
      cell.preference = {passage->from() | (ramp != nullptr ? ramp->entries() : IndexSet()) |
                             IndexSet::range(fade_entry_, fade_entry_),
                         kPassageCost};
    }
  }
  return aim;
}

ColumnAim Aims::brightening(std::uint8_t index, std::uint8_t start, int last_step,
                            int steps) const {
  constexpr double kBeyondWhite = 2;
  const Srgb color = under_light(to_srgb(palette_[index]), options_.light);
  const double most = 255 / std::max({color.r, color.g, color.b, 1.0});
  ColumnAim aim{index, allowed_for(index), {}, palette_[start], true, kBeyondWhite};
  // These rows are looked up only once, so they may show fullbrights, as the game's own do.
  if (aim.allowed == palette_.usable()) aim.allowed = aim.allowed | palette_.glowing();
  const CellAim::Preference own_color =
      minds_ramps() ? CellAim::Preference{entries_of_like_color(palette_, aim.start), kOffColorCost}
                    : CellAim::Preference{};
  for (int step = 1; step <= last_step; ++step) {
    // Clipping each channel alone would turn the hue, so the gain stops when the first is full.
    const auto lit = [&](double value) {
      return std::min(minds_ramps() ? value * most : 255.0, value * (steps + step) / steps);
    };
    aim.cells.push_back({{lit(color.r), lit(color.g), lit(color.b)}, own_color});
  }
  return aim;
}

}  // namespace palkiln
