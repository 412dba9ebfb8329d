#pragma once

#include <string>
#include <vector>

#include "palkiln/base/json.h"
#include "palkiln/base/warning.h"
#include "palkiln/colormap/colormap.h"

namespace palkiln {

/// How a colormap's shaded columns hold up against an even fade with no hue shift. Lower is better.
struct ColormapQuality {
  double mean_de2000 = 0;
  int turned_grey = 0;     ///< Cells that should have a colour and have none.
  int wrong_hue = 0;       ///< Cells more than 45 degrees from their hue.
  int brighter_steps = 0;  ///< Cells whose lightness moves away from the fade colour's.
  double hue_jitter = 0;   ///< The mean length of a column's path in Oklab's (a, b) plane.
  int glowing = 0;         ///< Cells clearly lighter than they should be.
};

ColormapQuality measure_colormap(const Palette& palette, const Colormap& colormap,
                                 Srgb8 fade = kBlack);

/// The signs that `colormap` was made for another palette.
WarningList find_disagreements(const Palette& palette, const Colormap& colormap,
                               int full_light_row = 0);

Json::Object to_json(const ColormapQuality& quality);

}  // namespace palkiln
