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

/// What becomes of the pixels of each old index. If not followed or holes, they are matched anew.
struct EntryMap {
  IndexSet followed;  ///< Old indices whose pixels go to `to[index]`.
  IndexTable to{};
  IndexSet holes;  ///< Old indices that stood for holes.

  IndexSet nudged;  ///< Indices in `followed` whose colour changed a little.
  IndexSet lost;    ///< Old indices whose colour is gone, which earns a warning.

  void follow(std::uint8_t from, std::uint8_t new_index) {
    followed.insert(from);
    to[from] = new_index;
    lost.erase(from);
  }
};

/// The map in which every index stays as it is.
EntryMap unchanged_map();

/// An entry keeps its pixels if it is unchanged, moved or nudged. No solid pixel is led to the
/// transparent index.
EntryMap follow_edit(const Palette& before, const Palette& after);

/// As `follow_edit`, if a picture's `own_colors` are an earlier state of `palette`. Otherwise only
/// the indices that have the same colour in both are followed, and none counts as lost.
EntryMap follow_table(std::span<const Rgba8> own_colors, const Palette& palette);

/// The new index for each old one. An index that is not followed gets the entry nearest its colour.
IndexTable table_of(const EntryMap& map, std::span<const Rgba8> old_colors,
                    const Quantizer& quantizer);

/// Puts each solid pixel through a look-up table.
void look_up(IndexedImage& image, const IndexTable& table);
void look_up(Texture& texture, const IndexTable& table);

/// A warning if solid pixels of `texture` have any of these indices.
Warnings warn_of_lost_entries(const Texture& texture, const IndexSet& lost);

/// Replaces all the warnings from `warn_of_lost_entries` by one that sums them up.
void add_up_lost_entries(Warnings& warnings);

}  // namespace palkiln
