#pragma once

#include "palkiln/compose/recipe.h"

namespace palkiln {

/// `recipe` with each number `share` of the way from its start to its end.
Recipe tween(Recipe recipe, double share);

}  // namespace palkiln
