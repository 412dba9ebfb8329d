#pragma once

#include <string>
#include <vector>

#include "palkiln/base/json.h"
#include "palkiln/base/warning.h"
#include "palkiln/colormap/shades.h"
#include "palkiln/core.h"

namespace palkiln {

/// How a colormap's shaded columns hold up against their targets. Lower is better.
struct ColormapQuality {
  double mean_de2000 = 0;
  int turned_grey = 0;     ///< Cells that should have a colour and have none.
  int wrong_hue = 0;       ///< Cells more than 45 degrees from their hue.
  int brighter_steps = 0;  ///< Cells whose lightness moves away from the fade colour's.
  double hue_jitter = 0;   ///< The mean length of a column's path in Oklab's (a, b) plane.
  int glowing = 0;         ///< Cells clearly lighter than they should be.
  /// Of the edges between colours that are likely to meet in a texture, those shown flat or
  /// reversed.
  double lost_edges_percent = 0;
};

/// Measures `shades` against the ShadeTargets of `lighting`.
ColormapQuality measure_colormap(const Palette& palette, const Shades& shades,
                                 const ColormapOptions& lighting);

/// A warning for each thing that `options` ask for and `palette` cannot show.
Warnings shading_advice(const Palette& palette, const ColormapOptions& options);

/// A warning for each sign that `colormap` was made for another palette. `light` is the colour of
/// the light that it was made for, if that is known.
Warnings find_disagreements(const Palette& palette, const Colormap& colormap,
                            std::optional<Srgb8> light);

/// True if `shades` were plainly made for another palette. Shown in `palette`, many of their
/// columns then grow lighter and darker by turns, or some column passes through a pink or cyan key.
bool is_for_another_palette(const Palette& palette, const Shades& shades);

Json::Object to_json(const ColormapQuality& quality);

}  // namespace palkiln
