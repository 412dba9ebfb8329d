// Reads an edit from two states of a palette. The results are the same on every machine.

#pragma once

#include "palkiln/analysis/entry_map.h"

namespace palkiln {

/// An entry whose colour changes by less than this, in CIEDE2000, looks as it did. It is about one
/// step of a ramp that goes from white to black in 16 entries.
inline constexpr double kLargestNudge = 5;

/// True if the two share the name of a ramp of several entries, or many colours in order.
bool are_related(const Palette& before, const Palette& after);

/// What an edit did, if the two are related. Otherwise only entries that kept their colour are
/// followed, and none is lost or in doubt.
EntryMap align_if_related(const Palette& before, const Palette& after);

/// What an edit did to one file. Between two palettes of ramps, each doubt pairs two whole ramps.
/// A plain palette with few of its colours left is one doubt, unless it looks merely tinted.
EntryMap align_saves(const Palette& before, const Palette& after);

}  // namespace palkiln
