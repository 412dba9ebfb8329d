#pragma once

#include <cstdint>
#include <vector>

#include "palkiln/color/metric.h"
#include "palkiln/image/image.h"
#include "palkiln/palette/palette.h"

namespace palkiln {

/// The shade table: 256 columns, and a row for each level of light from full to almost none.
/// `at(index, row)` is the entry that shows `index` in that light.
using Colormap = Raster<std::uint8_t>;

enum class Solver {
  kNearest,  ///< Each cell alone takes the entry nearest to its target.
  kRamp,     ///< Each column is chosen as a whole, to keep its hue and never to brighten.
};

struct ColormapOptions {
  int shades = 32;  ///< Rows, 2 to 256.
  Metric metric = Metric::kOklabTuned;
  Solver solver = Solver::kRamp;
  double hue_shift = 16;   ///< The most that a shade turns toward `shadow_hue`: 0 to 180 degrees.
  double shadow_hue = 45;  ///< An Oklab hue: 0 to 360 degrees.
  Srgb8 fade = kBlack;     ///< What distance turns every colour into.
  /// A colour in one of these shades only within it, or to the entry nearest to `fade`.
  std::vector<IndexSet> ramps;

  bool operator==(const ColormapOptions&) const = default;
};

/// `options` as in 1993: Euclidean, each cell alone, no hue shift.
ColormapOptions classic_options(ColormapOptions options);

/// Row 0 is the identity, and so are the columns of the transparent index, of fullbrights and past
/// the palette's end. Every other cell holds a usable entry.
Colormap make_colormap(const Palette& palette, const ColormapOptions& options = {});

/// `image` as an engine draws it with one row of `colormap`.
IndexedImage shade(IndexedImage image, const Colormap& colormap, int row);

}  // namespace palkiln
