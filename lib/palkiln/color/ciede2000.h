#pragma once

#include "palkiln/color/srgb.h"

namespace palkiln {

/// CIELAB under D65, with lightness from 0 to 100.
struct Cielab {
  double l = 0, a = 0, b = 0;
};

Cielab to_cielab(LinearRgb color);
inline Cielab to_cielab(Srgb8 color) { return to_cielab(to_linear(color)); }
inline Cielab to_cielab(Srgb color) { return to_cielab(to_linear(color)); }

/// The CIE's colour difference, in which about 1 is just noticeable. We judge results by it
/// because it owes nothing to the metrics that made them.
double ciede2000(Cielab first, Cielab second);

}  // namespace palkiln
