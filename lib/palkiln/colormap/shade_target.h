#pragma once

#include "palkiln/color/oklab.h"
#include "palkiln/colormap/colormap.h"

namespace palkiln {

/// The colour that a colormap cell aims at: `color` times 1 - `darkness`, not rounded and
/// shifted in hue as `options` say, plus the fade colour times `darkness`.
Srgb shade_target(Srgb8 color, double darkness, const ColormapOptions& options);

/// The usable entry that stands for the fade colour.
std::uint8_t fade_entry(const Palette& palette, Srgb8 fade);

/// The Oklab lightness that every column moves toward. For fog it is that of `fade_entry`, so that
/// all columns can end on one entry.
double fade_lightness(const Palette& palette, Srgb8 fade);

/// The way in which lightness goes along a column.
enum class Direction { kDarker = -1, kLighter = 1 };

inline Direction direction_from(Srgb8 start, double last_lightness) {
  return to_oklab(start).l < last_lightness ? Direction::kLighter : Direction::kDarker;
}

/// Turns `color` toward `hue_degrees` by at most `degrees`, never past it, and with no jump
/// anywhere on the hue circle. Greys, having no hue to turn, gain a trace of that one.
Oklab shift_hue(Oklab color, double hue_degrees, double degrees);

}  // namespace palkiln
