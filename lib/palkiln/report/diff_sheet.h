#pragma once

#include <string>

#include "palkiln/analysis/palette_diff.h"
#include "palkiln/core.h"

namespace palkiln {

struct ShadedPalette {
  std::string name;
  Palette palette;
  Colormap colormap;

  Srgb8 shown(int index, int row) const { return palette[colormap.at(index, row)]; }
};

/// True if a cell holds another index, or shows another colour.
bool cell_differs(const ShadedPalette& before, const ShadedPalette& after, int index, int row);

/// Both palettes with what differs marked, both colormaps, and the cells that differ.
RgbaImage draw_diff_sheet(const ShadedPalette& before, const ShadedPalette& after,
                          const PaletteDiff& diff);

}  // namespace palkiln
