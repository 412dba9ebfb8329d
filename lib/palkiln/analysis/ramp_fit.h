#pragma once

#include <span>

#include "palkiln/analysis/histogram.h"

namespace palkiln {

/// Ramps that, together with the `fixed` colours, lie near the samples. Each ramp is steady in hue
/// and falls in lightness. `start` is a fit without those limits. `rooms` are the lengths of the
/// runs of free entries, and add up to the size of `start`. The ramps fill the rooms in order, and
/// no ramp lies across two rooms.
std::vector<std::vector<Srgb8>> fit_ramps(std::span<const WeightedColor> samples,
                                          std::span<const Srgb8> fixed,
                                          std::span<const Srgb8> start, std::span<const int> rooms);

}  // namespace palkiln
