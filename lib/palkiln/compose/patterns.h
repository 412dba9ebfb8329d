#pragma once

#include "palkiln/base/warning.h"
#include "palkiln/compose/dice.h"

namespace palkiln {

/// Draws a pattern alone, on a surface as large as `below`. The heights of the result are to be
/// added to those of `below`. With `rests_on_below`, a raised part lies level on the highest point
/// beneath it.
Surface draw_pattern(const Pattern& pattern, Field field, int variant, const Surface& below,
                     bool rests_on_below, Warnings& warnings);

}  // namespace palkiln
