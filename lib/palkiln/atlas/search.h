#pragma once

#include <optional>
#include <span>
#include <vector>

#include "palkiln/atlas/bin.h"

namespace palkiln {

/// A rectangle for each of a list of sizes, in the list's order. A rectangle may be turned.
using Packing = std::vector<Rect>;

Size extent_of(const Packing& packing);

/// Any packing of all the sizes into `bin`, if the search finds one. The effort is divided by
/// `tries`, for a caller that will try several bins.
std::optional<Packing> pack_into(std::span<const Size> sizes, Size bin, const PackOptions& options,
                                 int tries = 1);

/// The packing of the least area that the search finds within `largest`.
std::optional<Packing> pack_tightly(std::span<const Size> sizes, Size largest,
                                    const PackOptions& options);

}  // namespace palkiln
