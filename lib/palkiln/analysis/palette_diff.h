#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "palkiln/palette/palette.h"

namespace palkiln {

struct IndexMove {
  std::uint8_t from = 0, to = 0;
};

/// What became of one palette's entries in another.
struct PaletteDiff {
  IndexSet changed;  ///< Its old colour is gone, and a new one has its place.
  IndexSet added;    ///< A new colour in any other place.
  IndexSet removed;  ///< Any other whose colour is gone, by its old index.
  std::vector<IndexMove>
      moved;  ///< Twins follow their neighbours, or else pair off in their order.
};

PaletteDiff diff_palettes(const Palette& before, const Palette& after);

/// Neighbours that move together, as all that follow a deleted entry do.
struct MoveRun {
  IndexSet from, to;
};

std::vector<MoveRun> runs_of(std::span<const IndexMove> moves);

}  // namespace palkiln
