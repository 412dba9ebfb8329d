#pragma once

#include <vector>

#include "palkiln/analysis/entry_map.h"
#include "palkiln/options/palette_options.h"
#include "palkiln/plan/plan.h"

// The `--map` of `palette remap`, which other commands print.

namespace palkiln {

/// The entries that `moves` follows, grouped into runs of neighbours that move by the same amount.
/// All the entries after a deleted entry are one such run.
std::vector<RampPair> runs_of(const EntryMap& moves);

/// Has `product` print the command that carries indexed art from the palette that `before` names to
/// the file `after`. Its `--map` names each entry that `moves` follows.
void tell_how_to_remap(Product& product, const PaletteOptions& before, const Path& after,
                       const EntryMap& moves);

}  // namespace palkiln
