#pragma once

#include "palkiln/analysis/entry_map.h"
#include "palkiln/analysis/palette_history.h"
#include "palkiln/image/picture.h"
#include "palkiln/options.h"

namespace palkiln {

/// What becomes of the indices that a file has.
struct OwnIndices {
  EntryMap map;
  /// The colour for each index of the file. A followed index has the colour of its new entry in the
  /// palette.
  std::vector<Rgba8> colors;
  /// The indices are already the palette's, so they need no mapping and no matching.
  bool are_final = false;
};

/// Gives a picture of bare indices the colours of the palette that it was made with.
void give_colors(IndexedPicture& picture, const Palette& made_with);

/// Works out which entry each of `picture`'s indices becomes, and turns the indices that stand for
/// holes into holes.
OwnIndices read_own_indices(IndexedPicture& picture, const Palette& palette,
                            const ConvertOptions& options, const PaletteHistory& history,
                            Warnings& warnings);

}  // namespace palkiln
