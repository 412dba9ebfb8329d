#pragma once

#include <array>
#include <optional>
#include <vector>

#include "palkiln/color/metric.h"
#include "palkiln/image/image.h"

namespace palkiln {

struct IndexMove {
  std::uint8_t from = 0, to = 0;
};

/// What became of one palette's entries in another.
struct PaletteDiff {
  IndexSet changed;              ///< Its old colour is gone, and a new one has its place.
  IndexSet added;                ///< A new colour in any other place.
  IndexSet removed;              ///< Any other whose colour is gone, by its old index.
  std::vector<IndexMove> moved;  ///< Equal colours pair off in their order.
};

PaletteDiff diff_palettes(const Palette& before, const Palette& after);

/// For each old index, the new one.
using IndexMap = std::array<std::uint8_t, kPaletteSize>;

/// An unchanged entry keeps its index, a moved one follows its colour, and the rest take the
/// nearest usable entry. None becomes the transparent index.
IndexMap map_indices(const Palette& before, const Palette& after, Metric metric);

/// Holes stay holes, and the origin stays.
IndexedImage remap(IndexedImage image, const IndexMap& map);

}  // namespace palkiln
