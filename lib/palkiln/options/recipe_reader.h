#pragma once

#include "palkiln/base/bytes.h"
#include "palkiln/base/warning.h"
#include "palkiln/compose/recipe.h"
#include "palkiln/options/named_ranges.h"
#include "palkiln/palette/range_names.h"

namespace palkiln {

/// A recipe's TOML, checked, with its parts and ramps still to be loaded. Its own ranges
/// overrule the palette's names, and the other `names` overrule those. Errors give the line.
Recipe read_recipe(ByteView bytes, const RangeNames& names, Warnings& warnings);

}  // namespace palkiln
