#pragma once

#include <span>

#include "palkiln/analysis/histogram.h"

namespace palkiln {

/// Ramps that, together with the `fixed` colours, lie near the samples. Each is steady in hue and
/// falls in lightness. `start` is a fit without those limits. The ramps fill `rooms` in order,
/// whose lengths add up to the size of `start`, and none lies across two.
std::vector<std::vector<Srgb8>> fit_ramps(std::span<const WeightedColor> samples,
                                          std::span<const Srgb8> fixed,
                                          std::span<const Srgb8> start, std::span<const int> rooms);

}  // namespace palkiln
