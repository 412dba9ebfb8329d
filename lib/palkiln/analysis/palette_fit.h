#pragma once

#include "palkiln/analysis/histogram.h"
#include "palkiln/core.h"

namespace palkiln {

struct FitOptions {
  int colors = kPaletteSize;  ///< Counts kept and transparent entries too.
  Palette base;   ///< Its transparent, excluded and fullbright entries take no fitted colour.
  IndexSet keep;  ///< Entries of `base` that stay where they are.
  ColormapOptions shading;   ///< The shades to provide for; with 1, none.
  bool makes_ramps = false;  ///< Named ramps to paint with, at some cost in error.
};

/// A palette for the pictures in `histogram`, sorted into ramps from light to dark. It is shorter
/// than asked for if they have few colours.
Palette fit_palette(const Histogram& histogram, const FitOptions& options);

}  // namespace palkiln
