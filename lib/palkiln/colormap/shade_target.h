#pragma once

#include "palkiln/color/oklab.h"
#include "palkiln/colormap/colormap.h"

namespace palkiln {

/// The colour that a colormap cell aims at: `color` times 1 - `darkness`, not rounded, and then
/// shifted in hue as `options` say.
Srgb shade_target(Srgb8 color, double darkness, const ColormapOptions& options);

/// Turns `color` toward `hue_degrees` by at most `degrees`, never past it, and with no jump
/// anywhere on the hue circle. Greys, having no hue to turn, gain a trace of that one.
Oklab shift_hue(Oklab color, double hue_degrees, double degrees);

}  // namespace palkiln
