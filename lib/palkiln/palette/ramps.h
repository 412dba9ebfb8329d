#pragma once

#include <array>
#include <span>
#include <string_view>
#include <vector>

#include "palkiln/base/bytes.h"
#include "palkiln/values.h"

namespace palkiln {

/// Reads "7,224-255" as one set for each part; "7+224-255" is one part. Throws UsageError.
std::vector<IndexSet> parse_ranges(std::string_view text);

/// Runs of four or more entries of like hue that grow steadily darker or lighter.
std::vector<IndexSet> find_ramps(const Palette& palette);

/// The entries from dark to light; equally light ones by their index.
Bytes by_lightness(const Palette& palette, const IndexSet& entries);

/// Throws UsageError, which names `option`, if a ramp is empty or holds an entry that shows no
/// colour, or if an entry is in the FROM of two pairs.
void check_ramp_pairs(const Palette& palette, std::span<const RampPair> pairs,
                      std::string_view option);

using IndexTable = std::array<std::uint8_t, kPaletteSize>;

/// For each index, the index that replaces it when each FROM turns into its TO. The darkest
/// becomes the darkest and the lightest the lightest, with the rest spread evenly between. Any
/// other index stays. All the pairs apply at once, so two ramps can be exchanged.
IndexTable make_swap_table(const Palette& palette, std::span<const RampPair> pairs);

}  // namespace palkiln
