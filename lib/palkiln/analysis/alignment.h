#pragma once

#include "palkiln/analysis/entry_map.h"

namespace palkiln {

/// An entry whose colour changes by less than this, in CIEDE2000, looks as it did.
inline constexpr double kLargestNudge = 5;

/// True if the two have so much in common, and in order, that one is an edit of the other.
bool are_related(const Palette& before, const Palette& after);

/// Works out what an edit did. Between two palettes of ramps, a ramp is known by its name. Any
/// others are aligned as a diff aligns two texts.
EntryMap align(const Palette& before, const Palette& after);

/// As `align` if the two are related. Otherwise only entries that kept their colour are followed,
/// and none counts as lost.
EntryMap align_if_related(const Palette& before, const Palette& after);

/// The same for two states of one file. If nothing shows them to be related, the file was either
/// recoloured throughout or replaced, which is a doubt.
EntryMap align_saves(const Palette& before, const Palette& after);

}  // namespace palkiln
