// Where the entries of an earlier palette are now.

#pragma once

#include <array>
#include <span>
#include <string>
#include <vector>

#include "palkiln/palette/ramps.h"
#include "palkiln/quantize/quantizer.h"
#include "palkiln/values.h"

namespace palkiln {

/// An ambiguous part of an edit: the old entries `from` were either removed, or recoloured and
/// moved to `to`.
struct Doubt {
  IndexSet from, to;
  std::string question;  ///< What to ask the user. If empty, `check_settled` asks for `--map`.
};

/// An edit of a palette, as a value: where each entry went. A ramp's new name is that of the ramp
/// to which its entries went.
///
/// The pixels of an entry that is neither followed nor a hole go to the entry that is nearest to
/// their old colour.
struct EntryMap {
  IndexSet followed;  ///< Old indices whose pixels go to `to[index]`.
  IndexTable to{};
  /// `to` before rounding, so that a ramp which is made shorter and then longer again loses
  /// nothing.
  std::array<double, kPaletteSize> place{};
  IndexSet holes;  ///< Old indices that stood for holes.
  IndexSet lost;   ///< Old indices whose entry is gone, which earns a warning.
  std::vector<Doubt> doubts;

  /// Sends the old index `from` to `new_place`, which may lie between two new entries.
  void follow(std::uint8_t from, double new_place);
  void lose(const IndexSet& entries);

  /// Applies the user's `--map`. The entries of each FROM are spread evenly over its TO, from first
  /// to last, or are lost if the TO is empty. Either way they are no longer in doubt.
  void overrule(std::span<const RampPair> moves);

  /// Throws Error if any entry of `used` is in doubt. The message gives the `--map` for each
  /// reading.
  void check_settled(const IndexSet& used) const;

  /// Takes from `other` the entries that `other` follows and this map does not. Returns true if
  /// there were any.
  bool fill_from(const EntryMap& other);

  /// Where `entries` are now, with any new entries that have come between them.
  IndexSet image_of(const IndexSet& entries) const;
};

/// The map in which every index stays as it is.
EntryMap unchanged_map();

/// The edit `first` and then the edit `second`, as one map.
EntryMap compose(const EntryMap& first, const EntryMap& second);

/// The edit that undoes `map`. `after` is the palette that `map` led to.
EntryMap invert(const EntryMap& map, const Palette& after);

/// The followed entries as OLD:NEW runs, such as "0-15:0-15,16-31:64-87". The ends of a NEW run may
/// be fractions.
std::string spell_places(const EntryMap& map);

/// Reads what `spell_places` wrote, for a palette of `size` entries. Throws Error.
EntryMap parse_places(std::string_view text, int size);

/// What an edit did, as "stone recoloured, 16-31 moved".
std::string describe_edit(const Palette& before, const Palette& after, const EntryMap& map);

/// Adjusts `map` for use on pixels that will be shown in `after`. No solid pixel is sent to the
/// key, and a lost fullbright goes to the nearest fullbright. With `keeps_colors`, recoloured
/// entries are not followed.
EntryMap fit_to(EntryMap map, const Palette& before, const Palette& after, bool keeps_colors);

/// The new index for each old one. An index that is not followed gets the entry nearest its colour.
IndexTable table_of(const EntryMap& map, std::span<const Rgba8> old_colors,
                    const Quantizer& quantizer);

/// Puts each solid pixel through a look-up table.
void look_up(IndexedImage& image, const IndexTable& table);
void look_up(Texture& texture, const IndexTable& table);

/// A warning if solid pixels of `texture` have any of these indices.
Warnings warn_of_lost_entries(const Texture& texture, const IndexSet& lost);

/// Replaces all the warnings from `warn_of_lost_entries` by a single warning with their totals.
void add_up_lost_entries(Warnings& warnings);

}  // namespace palkiln
