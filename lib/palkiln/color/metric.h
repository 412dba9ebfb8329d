#pragma once

#include <array>

#include "palkiln/base/names.h"
#include "palkiln/color/srgb.h"

namespace palkiln {

/// How far apart two colours are. Each metric is the straight distance in a space of its own.
enum class Metric {
  kEuclidean,   ///< The sRGB bytes as they are.
  kOklab,       ///< Oklab as published.
  kOklabTuned,  ///< Oklab with the lightness toe, and with a and b doubled.
};

inline constexpr auto kMetricNames = std::to_array<Named<Metric>>({
    {"euclidean", Metric::kEuclidean},
    {"oklab", Metric::kOklab},
    {"oklab-tuned", Metric::kOklabTuned},
    {"rgb", Metric::kEuclidean},
});

}  // namespace palkiln
