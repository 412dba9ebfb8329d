#pragma once

#include "palkiln/color/srgb.h"

namespace palkiln {

Oklab to_oklab(LinearRgb color);

inline Oklab to_oklab(Srgb color) { return to_oklab(to_linear(color)); }

/// Not clipped: a colour outside the sRGB gamut has parts below 0 or above 1.
LinearRgb to_linear(Oklab color);

double chroma(Oklab color);

/// In degrees from 0 to 360: red is near 29, yellow 110, green 142, blue 264.
double hue(Oklab color);

Oklab from_polar(double lightness, double chroma, double hue_degrees);

/// The colour of this lightness and hue, with as much of its chroma as sRGB can show.
Srgb8 into_gamut(Oklab color);

/// Ottosson's revised lightness Lr, which spaces the darks more as a display does; and its inverse.
double toe(double lightness);
double inverse_toe(double revised_lightness);

}  // namespace palkiln
