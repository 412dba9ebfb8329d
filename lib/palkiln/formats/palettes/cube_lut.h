#pragma once

#include <functional>

#include "palkiln/base/bytes.h"
#include "palkiln/color/srgb.h"

namespace palkiln {

/// A .cube look-up table of `side` points an edge, from sRGB to the sRGB that `color_for` gives.
Bytes encode_cube_lut(int side, const std::function<Srgb8(Srgb8)>& color_for);

}  // namespace palkiln
