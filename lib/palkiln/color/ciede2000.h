#pragma once

#include "palkiln/color/srgb.h"

namespace palkiln {

Cielab to_cielab(LinearRgb color);

inline Cielab to_cielab(Srgb color) { return to_cielab(to_linear(color)); }

}  // namespace palkiln
