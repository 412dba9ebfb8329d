#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "palkiln/values.h"

namespace palkiln {

struct IndexMove {
  std::uint8_t from = 0, to = 0;
};

/// What became of one palette's entries in another.
struct PaletteDiff {
  IndexSet changed;  ///< Indices whose old colour is gone, and that hold a new one.
  IndexSet added;    ///< The other indices that hold a new colour.
  IndexSet removed;  ///< The other old indices whose colour is gone.
  /// Entries of one colour follow their neighbours, or else pair off in their order.
  std::vector<IndexMove> moved;
};

PaletteDiff diff_palettes(const Palette& before, const Palette& after);

/// Neighbours that move together, as all that follow a deleted entry do.
struct MoveRun {
  IndexSet from, to;
};

std::vector<MoveRun> runs_of(std::span<const IndexMove> moves);

}  // namespace palkiln
