#pragma once

#include "palkiln/color/oklab.h"
#include "palkiln/core.h"

namespace palkiln {

/// How much of the light is gone at `step` of `steps`, from 0 to 1, by the curve and the ambient
/// light.
double darkness_at(double step, int steps, const ColormapOptions& options);

/// How `color` looks in true colour: under the light, times 1 - `darkness`, plus the fade colour
/// times `darkness`.
Srgb true_shade(Srgb8 color, double darkness, const ColormapOptions& options);

/// The colour that a colormap cell aims at, and is judged by: the true shade, shifted in hue as
/// `options` say.
Srgb shade_target(Srgb8 color, double darkness, const ColormapOptions& options);

// Two steps of `shade_target`, for a column that passes into another ramp and makes its own target.
Srgb under_light(Srgb color, Srgb8 light);
Srgb with_fog(Srgb color, double darkness, Srgb8 fade);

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

/// What a grey gains for each degree of hue shift, and the saturation at which a colour gains none.
/// Both are Oklab chroma over lightness, which stays the same as a colour darkens.
inline constexpr double kTintPerDegree = 0.004, kDullLimit = 0.4;

/// Turns `color` toward `hue_degrees` by at most `degrees`, never past it, and with no jump
/// anywhere on the hue circle. A dull colour has little hue to turn, so it also gains a tint.
Oklab shift_hue(Oklab color, double hue_degrees, double degrees);

}  // namespace palkiln
