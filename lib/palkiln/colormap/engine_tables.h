#pragma once

#include <optional>

#include "palkiln/core.h"

namespace palkiln {

/// The 32 shades, then the inverted greys of invulnerability, then a row of black. The last two
/// rows are made as Freedoom makes them.
Colormap make_doom_colormap(const Palette& palette, ColormapOptions options);

/// The opacity of an engine's own blend table, or nothing if the default suits it.
constexpr std::optional<double> opacity_of(std::optional<Engine> engine) {
  if (engine == Engine::kBuild) return 170.0 / 256;
  return engine == Engine::kHeretic ? std::optional(0.34) : std::nullopt;
}

/// In Quake's colormap this row is the identity. The rows before it grow to twice as bright.
inline constexpr int kQuakeFullLightRow = 31;

/// Quake's colormap: 64 rows, of which the last is black.
Colormap make_quake_colormap(const Palette& palette, const ColormapOptions& options);

}  // namespace palkiln
