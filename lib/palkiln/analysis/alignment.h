// Infers what an edit did to a palette, by comparing the palette before and after. The results are
// the same on every machine.

#pragma once

#include "palkiln/analysis/entry_map.h"

namespace palkiln {

/// An entry whose colour changes by less than this, in CIEDE2000, still looks like the same entry.
/// This is about one step of a ramp that goes from white to black in 16 entries.
inline constexpr double kLargestNudge = 5;

/// True if `after` looks like an edit of `before`: both have a ramp of one name and of several
/// entries, or they share many colours in the same order.
bool are_related(const Palette& before, const Palette& after);

/// What an edit did, if the two palettes are related. Otherwise only entries that kept their colour
/// are followed, and no entry is lost or in doubt.
EntryMap align_if_related(const Palette& before, const Palette& after);

/// What an edit did, for two palettes that are known to be saves of one file. If both have named
/// ramps, each doubt pairs a whole old ramp with a whole new ramp. Otherwise, if few of the old
/// colours are left, the whole palette is one doubt; but if it looks merely tinted, every index
/// stays as it is.
EntryMap align_saves(const Palette& before, const Palette& after);

}  // namespace palkiln
