#pragma once

#include <span>

#include "palkiln/color/srgb.h"
#include "palkiln/image/raster.h"

namespace palkiln {

/// The window of at most `size` in which `rivals` differ most from each other, in CIELAB. Of equal
/// windows it is the one with the most solid pixels. Requires pictures of one size.
Rect where_they_differ_most(std::span<const Raster<Rgba8>> rivals, Size size);

}  // namespace palkiln
