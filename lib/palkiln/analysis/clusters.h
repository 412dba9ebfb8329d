#pragma once

#include <span>
#include <vector>

#include "palkiln/analysis/histogram.h"
#include "palkiln/color/srgb.h"

namespace palkiln {

/// Up to `count` colours that, together with `fixed`, lie near the samples in tuned Oklab. There
/// are fewer only if no sample is left that they would serve better.
std::vector<Srgb8> find_clusters(std::span<const WeightedColor> samples,
                                 std::span<const Srgb8> fixed, std::size_t count);

}  // namespace palkiln
