#pragma once

#include "palkiln/base/bytes.h"
#include "palkiln/base/warning.h"
#include "palkiln/compose/recipe.h"
#include "palkiln/options/named_ranges.h"
#include "palkiln/palette/range_names.h"

namespace palkiln {

/// Reads and checks a recipe's TOML, without loading its parts or ramps. A range's name is looked
/// up in `names.defined`, then in the recipe's own [ranges], and then in the palette. Errors give
/// the line.
Recipe read_recipe(ByteView bytes, const RangeNames& names, Warnings& warnings);

}  // namespace palkiln
