#pragma once

#include "palkiln/options.h"

namespace palkiln {

/// The fields of ConvertOptions that say how a colour becomes an index.
struct QuantizeOptions {
  Metric metric = Metric::kOklabTuned;
  Dither dither = Dither::kNone;
  double dither_strength = 1;  ///< From 0 to 1.
  bool wrap = false;           ///< The picture is a tile, whose opposite edges meet.
};

}  // namespace palkiln
