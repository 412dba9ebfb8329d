#pragma once

#include <vector>

#include "palkiln/color/srgb.h"
#include "palkiln/core.h"

namespace palkiln {

/// The rows of a colormap that fade from full light, without an engine's extra rows.
struct Shades {
  Colormap table;  ///< One phase below the other.
  int phases = 1;

  /// The number of levels of light.
  int count() const { return table.height / phases; }
  std::uint8_t at(int index, int row, int phase) const {
    return table.at(index, phase * count() + row);
  }

  /// What a cell looks like: with two phases, the mix of its entries in linear light.
  Srgb shown(const Palette& palette, int index, int row) const;
};

/// As `make_colormap`, with the count of phases.
Shades make_shades(const Palette& palette, const ColormapOptions& options);

/// 2 if the lower half of `colormap` starts again at full light, and otherwise 1.
int count_phases(const Colormap& colormap);

}  // namespace palkiln
