#pragma once

#include <string>
#include <vector>

#include "palkiln/values.h"

namespace palkiln {

struct NamedRange {
  std::string name;
  IndexSet entries;

  bool operator==(const NamedRange&) const = default;
};

/// If two ranges have one name, the later one counts.
using NamedRanges = std::vector<NamedRange>;

/// True if `word` can name a range or a ramp.
bool is_range_name(std::string_view word);

/// The rule that `is_range_name` checks, in words for messages.
inline constexpr std::string_view kRangeNameRule =
    "a name starts with a letter, has none of , : + = [ ], and is not \"none\" or \"unused\"";

/// The named ramps of a palette.
NamedRanges ranges_of(const Palette& palette);

/// The entries of `whole` that are among `entries`, by their positions in `whole`, as "stone[2-5]".
std::string spell_part(const NamedRange& whole, const IndexSet& entries);

/// Spells `entries` by their ramps, as "moss,stone[2-5]", in a form that options accept. Entries in
/// no named ramp keep their numbers.
std::string name_entries(const Palette& palette, const IndexSet& entries);

/// The palette's ramps, each named for its colour. If the palette is not laid out in ramps, as is
/// usual with small palettes, each range is all the entries that share a colour word, such as
/// "red".
NamedRanges suggest_ranges(const Palette& palette);

/// A word for the colour, such as "olive", with a number if a ramp of `palette` has that name.
std::string name_for_new_ramp(const Palette& palette, Oklab color);

/// Stands for an entry that no ramp covers, in a file that names each colour.
inline constexpr std::string_view kUnusedLabel = "unused";

/// For each entry, the name of its ramp; empty where it has none.
std::vector<std::string> ramp_labels(const Palette& palette);

/// `palette` with its entries grouped into named ramps. Neighbours that have the same label make a
/// ramp of that name. Entries without a label are grouped by how they look, and named for their
/// colour. The key and the fullbrights get ramps of their own, and `unused` entries are in no ramp.
Palette with_ramps(Palette palette, std::vector<std::string> labels = {},
                   const IndexSet& unused = {});

}  // namespace palkiln
