#pragma once

#include <cstdint>
#include <vector>

#include "palkiln/color/metric.h"
#include "palkiln/image/image.h"
#include "palkiln/palette/palette.h"
#include "palkiln/palette/ramp_pair.h"

namespace palkiln {

/// A colormap has 256 columns, and a row for each level of light from full to almost none.
/// `at(index, row)` is the entry that shows `index` in that light.
using Colormap = Raster<std::uint8_t>;

enum class Solver {
  kNearest,  ///< Each cell alone takes the entry nearest to its target.
  kRamp,     ///< Columns are chosen whole, to keep their hue and detail and never to brighten.
};

struct ColormapOptions {
  int shades = 32;  ///< Rows, 2 to 256.
  Metric metric = Metric::kOklabTuned;
  Solver solver = Solver::kRamp;
  double hue_shift = 16;   ///< The most that a shade turns toward `shadow_hue`: 0 to 180 degrees.
  double shadow_hue = 45;  ///< An Oklab hue: 0 to 360 degrees.
  Srgb8 fade = kBlack;     ///< What distance turns every colour into.
  /// A colour in one of these ramps darkens only within that ramp, or to the entry nearest to
  /// `fade`.
  std::vector<IndexSet> ramps;

  /// How hard the ramp solver works to keep similar colours apart, and in order, as they darken: 0
  /// to 16. At 0 a lost edge costs nothing, so no column depends on another.
  double keep_detail = 1;

  /// As the colours of each FROM darken they pass into its TO, at their own lightness.
  std::vector<RampPair> shade_into;

  double light_curve = 1;  ///< Row r of N has the light ((N - r) / N) to this power: 0.1 to 10.
  double ambient = 0;      ///< The share of light that is left in the dark: 0 to 1.
  Srgb8 light = kWhite;    ///< Every colour is first multiplied by this colour.

  /// 2 makes two sets of rows, one below the other, for alternate pixels of a chessboard. A cell's
  /// two entries mix to its shade, and the first is never the darker.
  int phases = 1;

  bool operator==(const ColormapOptions&) const = default;
};

/// `options` for the classic colormap of 1993: Euclidean, each cell alone, no hue shift, one phase.
/// The options that describe the light are kept.
ColormapOptions classic_options(ColormapOptions options);

/// Row 0 is the identity under a white light, and so are the columns of the transparent index, of
/// fullbrights and past the palette's end. Every other cell holds a usable entry.
Colormap make_colormap(const Palette& palette, const ColormapOptions& options = {});

/// `image` as an engine draws it with one row of `colormap`.
IndexedImage shade(IndexedImage image, const Colormap& colormap, int row);

/// `image` as an engine draws it with one row of a `colormap` of two phases, which alternate like
/// the squares of a chessboard.
IndexedImage shade_in_phases(IndexedImage image, const Colormap& colormap, int row);

}  // namespace palkiln
