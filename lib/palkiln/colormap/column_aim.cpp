#include "palkiln/colormap/column_aim.h"

#include <algorithm>
#include <cmath>

#include "palkiln/base/limits.h"
#include "palkiln/colormap/shade_faults.h"
#include "palkiln/colormap/shade_target.h"
#include "palkiln/palette/ramps.h"

namespace palkiln {
namespace {

// What an entry costs if it is outside the ramp that a column must keep to, or must pass into.
constexpr float kFirmCost = 25;
// What an entry costs if it is outside a ramp that the column merely prefers. Close to the camera
// every texel shows, and such entries make a wall look mottled. So they cost up to kMottleCost
// more, until the darkness reaches kFarDarkness.
constexpr double kMildCost = 0.1, kMottleCost = 0.16;
constexpr double kNearDarkness = 0.1, kFarDarkness = 0.22;

// A last row with more darkness than this must blend into the black beyond it.
constexpr double kDark = 0.95;

// Where Quake's overbright light clips a colour, its hue may turn by kMostBrightTurn degrees, and
// it must keep the share kLeastBrightSaturation of its saturation.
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

float mild_cost(double darkness) {
  const double nearness = (kFarDarkness - darkness) / (kFarDarkness - kNearDarkness);
  return static_cast<float>(kMildCost + kMottleCost * std::clamp(nearness, 0.0, 1.0));
}

// A ramp, and the entries past its dark end that are not plainly of another hue.
IndexSet with_its_darks(const Palette& palette, const RampCurve& ramp) {
  const Shade end(ramp.at(ramp.darkest()));
  IndexSet entries = ramp.entries();
  for (const std::uint8_t index : palette.visible().indices()) {
    const Shade other(to_oklab(palette[index]));
    const bool is_like = !other.is_colored() || (!end.is_grey() && !has_wrong_hue(other, end));
    if (other.lab.l < end.lab.l && is_like) entries.insert(index);
  }
  return entries;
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

// The entries that the last row may use. Beyond that row there is only the fade colour, so any
// entry that stands out from the fade colour draws a horizon. In the dark, even a deep blue of
// little lightness stands out.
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
  if (ramp == options_.ramps.end()) return shades_open_to(palette_, index);
  IndexSet allowed = *ramp | IndexSet::range(fade_entry_, fade_entry_);
  for (const RampPair& pair : options_.shade_into) {
    if (pair.from.contains(index)) allowed = allowed | pair.to;
  }
  // A ramp whose entries are reserved or excluded may still use them for its own shades.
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
  const RampCurve* ramp = targets_.ramp_of(index);
  const IndexSet own = ramp != nullptr ? with_its_darks(palette_, *ramp) : IndexSet();
  const auto passage = std::ranges::find_if(
      passages_, [&](const Passage& any) { return any.from().contains(index); });
  for (int step = first_step(); step <= last_step; ++step) {
    const double darkness = darkness_at(step, steps, options_);
    CellAim& cell = aim.cells.emplace_back(CellAim{targets_.of(index, darkness)});
    cell.is_grey = is_plain_light(options_) && chroma(to_oklab(color)) < 0.01;
    if (ramp != nullptr)
      cell.preference = {own, targets_.is_as_drawn(index) ? kFirmCost : mild_cost(darkness)};
    if (step == last_step && options_.ambient == 0 && (options_.fade != kBlack || darkness > kDark))
      cell.preference = {entries_at_the_horizon(palette_, true_shade(color, darkness, options_),
                                                fade_entry_, options_.fade),
                         kHorizonCost};
    if (passage != passages_.end()) aim_along_passage(*passage, index, darkness, step > 0, cell);
  }
  return aim;
}

// Aims `cell` for a column that passes into another ramp. Such a column gets no hue shift.
void Aims::aim_along_passage(const Passage& passage, std::uint8_t index, double darkness,
                             bool has_begun, CellAim& cell) const {
  const Srgb8 color = palette_[index];
  const double share =
      has_begun ? passage.share(color, options_.ambient < 1 ? darkness / (1 - options_.ambient) : 0)
                : 0;
  const Srgb dimmed = mix(to_srgb(color), to_srgb(kBlack), darkness);
  const Srgb passed =
      with_fog(under_light(passage.counterpart(dimmed), options_.light), darkness, options_.fade);
  cell.target = mix(true_shade(color, darkness, options_), passed, share);
  cell.is_blending = share > 0 && share < 1;
  if (!is_plain_light(options_)) return;
  const RampCurve* ramp = targets_.ramp_of(index);
  const IndexSet before = passage.from() | (ramp != nullptr ? ramp->entries() : IndexSet()) |
                          IndexSet::range(fade_entry_, fade_entry_);
  cell.preference = {share >= 0.5 ? passage.destination() : before, kFirmCost};
}

ColumnAim Aims::brightening(std::uint8_t index, std::uint8_t start, int last_step,
                            int steps) const {
  constexpr double kBeyondWhite = 2;
  const Srgb color = under_light(to_srgb(palette_[index]), options_.light);
  const double most = 255 / std::max({color.r, color.g, color.b, 1.0});
  ColumnAim aim{index, allowed_for(index), {}, palette_[start], true, kBeyondWhite};
  // An engine looks these rows up only once for a pixel, so they may hold fullbrights, as those of
  // Quake's own colormap do.
  if (aim.allowed == palette_.usable())
    aim.allowed = aim.allowed | (palette_.glowing() - palette_.reserved);
  const CellAim::Preference own_color =
      minds_ramps() ? CellAim::Preference{entries_of_like_color(palette_, aim.start), kOffColorCost}
                    : CellAim::Preference{};
  for (int step = 1; step <= last_step; ++step) {
    // Clipping each channel alone would turn the hue, so the gain stops when the strongest channel
    // is full.
    const auto lit = [&](double value) {
      return std::min(minds_ramps() ? value * most : 255.0, value * (steps + step) / steps);
    };
    aim.cells.push_back({{lit(color.r), lit(color.g), lit(color.b)}, own_color});
  }
  return aim;
}

}  // namespace palkiln
