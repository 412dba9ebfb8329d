#pragma once

#include "palkiln/palette/index_set.h"

namespace palkiln {

/// Two ramps of a palette, as FROM:TO. Each is any set of entries, taken in the order of their
/// lightness.
struct RampPair {
  IndexSet from;
  IndexSet to;

  bool operator==(const RampPair&) const = default;
};

}  // namespace palkiln
