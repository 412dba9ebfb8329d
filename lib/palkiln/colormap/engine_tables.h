#pragma once

#include "palkiln/colormap/colormap.h"

namespace palkiln {

/// The 32 shades, then the inverted greys of invulnerability, then a row of black. Those two are
/// made as Freedoom makes them.
Colormap make_doom_colormap(const Palette& palette, ColormapOptions options);

/// In Quake's table this row is the identity. Those before it grow to twice as bright.
inline constexpr int kQuakeFullLightRow = 31;

/// 64 rows, of which the last is black.
Colormap make_quake_colormap(const Palette& palette, const ColormapOptions& options);

}  // namespace palkiln
