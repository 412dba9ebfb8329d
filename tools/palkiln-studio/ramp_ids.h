// Which ramp is which. The studio sees each rename and move, so it never has to infer an edit.
#pragma once

#include <map>
#include <set>

#include "palkiln/sources/palette_source.h"

namespace palkiln {

/// A palette's ramps, by ids that outlast a rename or a move. An id is a ramp's first name.
struct RampLayout {
  Palette palette;
  std::map<std::string, Ramp> ramps;  ///< Those of a plain palette are guessed.
  /// What `ramps` was when the palette was last a plain one.
  std::map<std::string, Ramp> plain_ramps;
  /// Counts the versions that other programs have saved. Only within one are the ids sure.
  int generation = 0;

  bool is_plain() const { return palette.ramps.empty(); }
  /// `palette`, with these ramps.
  Palette with_its_ramps() const;

  /// Takes the ramps of `loaded`. One that has the name of a known ramp keeps that id, and any
  /// other gets one that is not among the `taken`.
  void update(const LoadedPalette& loaded, std::set<std::string>& taken);
};

/// Where the entries of `before` are in `after`.
EarlierPalette edit_between(const RampLayout& before, const RampLayout& after);

}  // namespace palkiln
