#pragma once

#include <array>
#include <span>
#include <vector>

#include "palkiln/core.h"

// Which colours a palette lacks most for the shades of its entries.

namespace palkiln {

/// How much each entry's shades count.
using EntryWeights = std::array<double, kPaletteSize>;

struct GapFilling {
  std::vector<Srgb8> colors;  ///< Fewer than were asked for if more would not help.
  int cells = 0;              ///< How many colormap cells the colours would serve better.
  /// The mean CIEDE2000 from each shade to its nearest entry.
  double error_before = 0, error_after = 0;

  double gain_percent() const {
    return error_before == 0 ? 0 : 100 * (1 - error_after / error_before);
  }
};

/// Up to `count` new colours that serve the shades of `palette` best, when they replace the entries
/// in `spare`. Each of `colormaps` counts the same, and the first colormap's metric holds for all.
GapFilling fill_shade_gaps(const Palette& palette, const IndexSet& spare, std::size_t count,
                           const EntryWeights& weights, std::span<const ColormapOptions> colormaps);

/// A rough idea of what `count` more colours would do, in a few milliseconds.
GapFilling estimate_shade_gaps(const Palette& palette, std::size_t count,
                               const ColormapOptions& options);

/// A weight of 1 for each entry.
EntryWeights even_weights();

}  // namespace palkiln
