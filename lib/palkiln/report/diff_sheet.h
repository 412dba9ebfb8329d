#pragma once

#include <string>

#include "palkiln/analysis/entry_map.h"
#include "palkiln/core.h"

namespace palkiln {

struct ShadedPalette {
  std::string name;
  Palette palette;
  Colormap colormap;

  Srgb8 shown(int index, int row) const { return palette[colormap.at(index, row)]; }
};

/// An edit as `palette diff` lists it, colour by colour.
struct EntryChanges {
  IndexSet changed;  ///< Indices whose old colour is gone, and that hold a new one.
  IndexSet added;    ///< The other indices that hold a new colour.
  IndexSet removed;  ///< The other old indices whose colour is gone.
  EntryMap moved;    ///< Follows the entries that have kept their colour at another index.
};

EntryChanges list_changes(const Palette& before, const Palette& after, const EntryMap& edit);

/// True if a cell holds another index, or shows another colour.
bool cell_differs(const ShadedPalette& before, const ShadedPalette& after, int index, int row);

/// Both palettes with what differs marked, both colormaps, and the cells that differ.
RgbaImage draw_diff_sheet(const ShadedPalette& before, const ShadedPalette& after,
                          const EntryChanges& diff);

}  // namespace palkiln
