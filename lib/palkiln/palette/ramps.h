#pragma once

#include <array>
#include <functional>
#include <span>
#include <string_view>
#include <vector>

#include "palkiln/base/bytes.h"
#include "palkiln/values.h"

namespace palkiln {

/// Reads "7,224-255" as one set for each part; "7+224-255" is one part. Throws UsageError.
std::vector<IndexSet> parse_ranges(std::string_view text);

/// The runs of entries that grow steadily darker or lighter: the palette's named ramps that do so,
/// and elsewhere any four or more entries of like hue.
std::vector<IndexSet> find_ramps(const Palette& palette);

/// The ramps of `find_ramps` that show how a colour darkens. A run without a name counts only if it
/// really loses light, and does not merely turn in hue as the hue wheels of VGA's palette do.
std::vector<IndexSet> shading_ramps(const Palette& palette);

/// The named ramp that holds `index`; null if there is none.
const Ramp* ramp_at(const Palette& palette, int index);

/// The entries that no ramp covers in a palette of ramps. Any other palette has none.
IndexSet uncovered_entries(const Palette& palette);

/// The uncovered entries that are free to hold a new shade: all but the key and the fullbrights.
IndexSet free_entries(const Palette& palette);

/// The entries that `index` may darken into: the usable entries, and its own ramp if that ramp is
/// reserved.
IndexSet shades_open_to(const Palette& palette, int index);

/// The nearest colour that has `bits` bits a channel, widened to 8 bits as a VGA card's colours
/// are.
Srgb8 round_to_bits(Srgb8 color, int bits);

/// `length` colours through evenly spaced `stops`, which are joined in Oklab.
std::vector<Srgb8> join_stops(std::span<const Srgb8> stops, int length, int bits = 8);

/// A few stops from which `join_stops` makes exactly these colours; empty if none were found.
std::vector<Srgb8> find_stops(std::span<const Srgb8> colors, int bits = 8);

/// The entries from dark to light; equally light ones by their index.
Bytes by_lightness(const Palette& palette, const IndexSet& entries);

/// Throws UsageError, which names `option`, if a ramp is empty or holds an entry that shows no
/// colour, or if an entry is in the FROM of two pairs.
void check_ramp_pairs(const Palette& palette, std::span<const RampPair> pairs, const Flag& option);

using IndexTable = std::array<std::uint8_t, kPaletteSize>;

/// For each index, the index that replaces it when each FROM turns into its TO. The darkest
/// becomes the darkest and the lightest the lightest, with the rest spread evenly between. Any
/// other index stays. All the pairs apply at once, so two ramps can be exchanged.
IndexTable make_swap_table(const Palette& palette, std::span<const RampPair> pairs);

/// For each index, the index that is shown instead after `steps_of(cycle)` steps of each cycle.
IndexTable make_cycle_table(std::span<const Cycle> cycles,
                            const std::function<std::int64_t(const Cycle&)>& steps_of);

}  // namespace palkiln
