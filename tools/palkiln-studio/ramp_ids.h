// Keeps track of which ramp is which across edits. The studio sees each rename and move that it
// makes, so it need not infer them.
#pragma once

#include <map>
#include <set>

#include "palkiln/sources/palette_source.h"

namespace palkiln {

/// A palette's ramps, by ids that outlast a rename or a move. An id is the name that the ramp had
/// first. A "plain" palette is a bare list of colours, whose file defines no ramps.
struct RampLayout {
  Palette palette;
  std::map<std::string, Ramp> ramps;  ///< By id. A plain palette's ramps are guessed.
  /// What `ramps` was when the palette was last a plain one.
  std::map<std::string, Ramp> plain_ramps;
  /// Goes up when the palette is replaced from outside, as when another program saves it. Ids can
  /// be compared only between layouts of the same generation.
  int generation = 0;

  bool is_plain() const { return palette.ramps.empty(); }
  /// `palette`, with `ramps` as its ramps, even if they were guessed.
  Palette with_its_ramps() const;

  /// Takes the palette and the ramps of `loaded`. A ramp with the name of a known ramp keeps that
  /// ramp's id. Any other ramp gets an id that is not in `taken`, and the id is added there.
  void update(const LoadedPalette& loaded, std::set<std::string>& taken);
};

/// Where the entries of `before` are in `after`.
EarlierPalette edit_between(const RampLayout& before, const RampLayout& after);

}  // namespace palkiln
