#pragma once

#include "palkiln/base/bytes.h"
#include "palkiln/base/warning.h"
#include "palkiln/compose/recipe.h"
#include "palkiln/palette/range_names.h"

namespace palkiln {

/// A recipe's TOML, checked, with its parts and ramps still to be loaded. Its ramps may use
/// `ranges`, which overrule its own. Errors give the line.
Recipe read_recipe(ByteView bytes, const NamedRanges& ranges, Warnings& warnings);

}  // namespace palkiln
