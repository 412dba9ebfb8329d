// The keys of a recipe, each bound to its field. docs/recipes.md explains them.
#pragma once

#include "palkiln/compose/recipe.h"
#include "palkiln/options/options.h"

namespace palkiln {

OptionList keys_of(Recipe& recipe);
OptionList keys_of(RecipeLayer& layer, const NamedRanges& ranges);
OptionList keys_of(Mask& mask);

}  // namespace palkiln
