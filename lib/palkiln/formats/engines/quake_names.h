// What the name of a Quake texture means.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "palkiln/base/warning.h"
#include "palkiln/formats/engines/wad.h"

namespace palkiln {

struct QuakeName {
  std::string lump;
  bool may_glow = false;  ///< Its colours are matched to the fullbrights as well.
};

/// The texture's name for a file's stem, by qpakman's rules: "star_", "plus_", "minu_" and "divd_"
/// at its start stand for "*", "+", "-" and "/", and "_fbr" at its end is left out and lets the
/// texture glow.
QuakeName quake_name_for(std::string_view stem);

/// A file's stem from which `quake_name_for` gives `name` back.
std::string stem_for_quake_lump(std::string_view name);

inline bool is_quake_sky(std::string_view name) { return name.starts_with("sky"); }
inline bool is_quake_liquid(std::string_view name) { return name.starts_with('*'); }

/// A warning for each animated texture with which Quake would refuse to load a map.
Warnings check_quake_animations(std::span<const Lump> lumps);

}  // namespace palkiln
