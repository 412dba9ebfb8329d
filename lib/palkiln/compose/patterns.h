#pragma once

#include "palkiln/base/warning.h"
#include "palkiln/compose/dice.h"

namespace palkiln {

/// What a pattern shows on its own, as large as `below`. Its heights are what it adds to those of
/// `below`. If it `rests`, a raised part lies level on the highest point beneath it.
Surface draw_pattern(const Pattern& pattern, Field field, int variant, const Surface& below,
                     bool rests, Warnings& warnings);

}  // namespace palkiln
