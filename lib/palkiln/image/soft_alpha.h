#pragma once

#include "palkiln/options.h"

namespace palkiln {

/// Makes every pixel solid or clear, in a way that keeps the look of half-transparent pixels. A
/// stipple is anchored at the origin, so it stands still in an animation.
void harden_alpha(RgbaImage& image, SoftAlpha way);

}  // namespace palkiln
