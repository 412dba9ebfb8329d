#pragma once

#include <functional>
#include <map>
#include <mutex>
#include <set>

#include "palkiln/analysis/entry_map.h"
#include "palkiln/base/path.h"
#include "palkiln/image/picture.h"

namespace palkiln {

/// A state that a palette once had, and where its entries are now.
struct EarlierPalette {
  Palette palette;
  EntryMap map;
};

/// Tells which state of a palette a picture was made with, and so how it follows the edits since.
/// Thread-safe.
class PaletteHistory {
 public:
  /// `earlier` has the newest first. `moves` settle the doubts about any other state that turns up.
  explicit PaletteHistory(Palette present, std::vector<EarlierPalette> earlier = {},
                          std::vector<RampPair> moves = {});

  /// The state that a picture's own colour table shows. Its map says which entry stood for holes.
  EarlierPalette state_of(std::span<const Rgba8> colors) const;

  /// The state that a TEX's CRC shows; null if that is the present one, or none that is known.
  const EarlierPalette* state_of(const IndexedPicture& picture) const;

  /// True if several states have a TEX's CRC, and lead its pixels to different entries.
  bool is_ambiguous(const IndexedPicture& picture) const;

  /// Set by a project: the state that it has recorded for a file, or null for the present one. A
  /// file that is new to it is taken to have the present state, unless it `is_likely_older` than an
  /// edit.
  std::function<const EarlierPalette*(const Path&, bool is_likely_older)> state_of_file;

  const std::vector<EarlierPalette>& earlier() const { return earlier_; }

  /// True if a picture has been found to have `earlier()[position]`.
  bool is_in_use(std::size_t position) const;

  /// The earlier states that pictures have shown, and that were not known.
  std::vector<EarlierPalette> discovered() const;

 private:
  const EarlierPalette& use(const EarlierPalette& state) const;

  Palette present_;
  std::vector<EarlierPalette> earlier_;
  std::vector<RampPair> moves_;
  mutable std::mutex mutex_;
  mutable std::set<std::size_t> in_use_;
  mutable std::map<std::vector<Srgb8>, EarlierPalette> discovered_;
};

}  // namespace palkiln
