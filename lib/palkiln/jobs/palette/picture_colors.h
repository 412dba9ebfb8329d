#pragma once

#include <optional>

#include "palkiln/analysis/histogram.h"
#include "palkiln/options/picture_options.h"
#include "palkiln/plan/plan.h"
#include "palkiln/values.h"

namespace palkiln {

/// The colours of `inputs` as they would be matched. `palette` gives colours to formats that have
/// none. Pictures that cannot be read go to the product's errors.
Histogram count_colors(const InputSet& inputs, const std::optional<Palette>& palette,
                       const ConvertOptions& options, Product& product);

}  // namespace palkiln
