#pragma once

#include "palkiln/analysis/histogram.h"
#include "palkiln/core.h"

namespace palkiln {

struct FitOptions {
  int colors = kPaletteSize;  ///< Counts kept and transparent entries too.
  /// A palette whose transparent, excluded and fullbright entries get no fitted colour.
  Palette base;
  IndexSet keep;  ///< Entries of `base` that stay where they are.
  /// The colormap whose shades the palette should serve too. With 1 shade, only full light counts.
  ColormapOptions shading;
  /// Arranges the colours in named ramps to paint with, at some cost in error.
  bool makes_ramps = false;
};

/// A palette for the pictures in `histogram`, sorted into ramps from light to dark. It is shorter
/// than asked for if they have few colours.
Palette fit_palette(const Histogram& histogram, const FitOptions& options);

}  // namespace palkiln
