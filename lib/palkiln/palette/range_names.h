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

/// The palette's ramps, each named for its colour. If the palette is not laid out in ramps, as is
/// usual with small ones, each range is all the entries of one colour.
NamedRanges suggest_ranges(const Palette& palette);

}  // namespace palkiln
