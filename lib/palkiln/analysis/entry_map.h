#pragma once

#include <span>

#include "palkiln/base/warning.h"
#include "palkiln/image/image.h"
#include "palkiln/palette/ramps.h"
#include "palkiln/quantize/quantizer.h"

// How indexed art follows an edit of its palette.

namespace palkiln {

/// An entry whose colour changes by less than this, in CIEDE2000, is still the same entry.
inline constexpr double kLargestNudge = 5;

/// What becomes of the pixels of each old index. Those in neither set must be matched anew.
struct EntryMap {
  IndexSet followed;  ///< Their pixels go to `to`.
  IndexTable to{};
  IndexSet holes;  ///< They stood for holes.

  IndexSet nudged;  ///< Those of `followed` whose colour changed a little.
  IndexSet lost;    ///< The edit took their colour away, and the user should hear of it.

  void follow(std::uint8_t from, std::uint8_t place) {
    followed.insert(from);
    to[from] = place;
    lost.erase(from);
  }
};

/// Every index stays.
EntryMap unchanged_map();

/// An entry keeps its pixels if it is unchanged, moved or nudged. No solid pixel is led to the
/// transparent index.
EntryMap follow_edit(const Palette& before, const Palette& after);

/// The same for a picture's own colour table, if that is an earlier state of `palette`. Of any
/// other table, only the entries that happen to be the palette's are followed, and none counts as
/// lost.
EntryMap follow_table(std::span<const Rgba8> table, const Palette& palette);

/// Where each old index goes: one that is not followed, to the entry nearest to its old colour.
IndexTable table_of(const EntryMap& map, std::span<const Rgba8> old_colors,
                    const Quantizer& quantizer);

/// Puts each solid pixel through `table`.
void look_up(IndexedImage& image, const IndexTable& table);
void look_up(Texture& texture, const IndexTable& table);

/// A warning if solid pixels of `texture` have any of these indices.
WarningList warn_of_lost_entries(const Texture& texture, const IndexSet& lost);

/// Puts one warning in the place of all those from `warn_of_lost_entries`.
void add_up_lost_entries(WarningList& warnings);

}  // namespace palkiln
