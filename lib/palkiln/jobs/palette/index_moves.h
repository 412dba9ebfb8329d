#pragma once

#include <vector>

#include "palkiln/analysis/palette_diff.h"
#include "palkiln/options/palette_options.h"
#include "palkiln/plan/plan.h"

// The `--map` of `palette remap`, which other commands print.

namespace palkiln {

/// Has `product` print the command that carries indexed art from the palette that `before` names to
/// the file `after`.
void tell_how_to_remap(Product& product, const PaletteOptions& before, const Path& after,
                       const std::vector<IndexMove>& moves);

}  // namespace palkiln
