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

/// Entries that are gone, but may as well have been recoloured and moved to `to`.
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
  /// `to` before rounding. So a ramp that is made shorter and then longer again loses nothing.
  std::array<double, kPaletteSize> place{};
  IndexSet holes;  ///< Old indices that stood for holes.
  IndexSet lost;   ///< Old indices whose entry is gone, which earns a warning.
  std::vector<Doubt> doubts;

  void follow(std::uint8_t from, double new_place);
  void lose(const IndexSet& entries);

  /// Follows each FROM to its TO, spread evenly from the first to the last, or loses it if the TO
  /// is empty. That settles any doubt about it.
  void overrule(std::span<const RampPair> moves);

  /// Throws Error, with the `--map` for each reading, if any of `used` is in doubt.
  void check_settled(const IndexSet& used) const;

  /// Follows what `other` follows and this does not. Returns true if there was any.
  bool fill_from(const EntryMap& other);

  /// Where `entries` are now, with any new entries that have come between them.
  IndexSet image_of(const IndexSet& entries) const;
};

/// The map in which every index stays as it is.
EntryMap unchanged_map();

/// One edit after another.
EntryMap compose(const EntryMap& first, const EntryMap& second);

/// The edit that takes back `map`, which led to `after`.
EntryMap invert(const EntryMap& map, const Palette& after);

/// The followed entries as runs, such as "0-15:0-15,16-31:64-87". The ends may be fractions.
std::string spell_places(const EntryMap& map);

/// Reads what `spell_places` wrote, for a palette of `size` entries. Throws Error.
EntryMap parse_places(std::string_view text, int size);

/// What an edit did, as "stone recoloured, 16-31 moved".
std::string describe_edit(const Palette& before, const Palette& after, const EntryMap& map);

/// Readies `map` for pixels that are to show in `after`. Nothing solid is led to the key, and lost
/// fullbrights go to fullbrights. With `keeps_colors`, recoloured entries are not followed.
EntryMap fit_to(EntryMap map, const Palette& before, const Palette& after, bool keeps_colors);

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
