#pragma once

#include <string>
#include <vector>

#include "palkiln/palette/palette.h"

namespace palkiln {

struct NamedRange {
  std::string name;
  IndexSet entries;

  bool operator==(const NamedRange&) const = default;
};

/// Of two with one name, the later holds.
using NamedRanges = std::vector<NamedRange>;

/// The palette's ramps, each named for its colour. If it is not laid out in ramps, as small ones
/// seldom are, each range is all the entries of one colour.
NamedRanges suggest_ranges(const Palette& palette);

}  // namespace palkiln
