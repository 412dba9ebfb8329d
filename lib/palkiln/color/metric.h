#pragma once

#include "palkiln/color/srgb.h"

namespace palkiln {

/// How far apart two colours are. Each metric is the straight distance in a space of its own.
enum class Metric {
  kEuclidean,   ///< The sRGB bytes as they are.
  kOklab,       ///< Oklab as published.
  kOklabTuned,  ///< Oklab with the lightness toe, and with a and b doubled.
};

}  // namespace palkiln
