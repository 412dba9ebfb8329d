#pragma once

#include <optional>

#include "palkiln/core.h"

namespace palkiln {

inline constexpr int kDoomShades = 32;

/// The 32 shades, then a row for invulnerability, then one of black. Invulnerability is inverted
/// greys in Doom, as Freedoom makes them, and gold in Heretic and Hexen.
Colormap make_doom_colormap(const Palette& palette, Engine engine, ColormapOptions options);

/// A blend table laid out for `engine`. The opacity defaults to that of the engine's own table.
Raster<std::uint8_t> make_engine_blend_table(const Palette& palette, std::optional<Engine> engine,
                                             BlendOptions options);

/// In Quake's colormap this row is the identity. The rows before it grow to twice as bright.
inline constexpr int kQuakeFullLightRow = 31;

/// Quake's colormap: 64 rows, of which the last is black.
Colormap make_quake_colormap(const Palette& palette, const ColormapOptions& options);

}  // namespace palkiln
