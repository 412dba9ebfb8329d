#include "fuzz.h"
#include "palkiln/compose/compose.h"
#include "palkiln/options/recipe_reader.h"

void palkiln::fuzz(ByteView bytes) {
  Warnings warnings;
  const Recipe recipe = read_recipe(bytes, {}, warnings);
  const auto is_quick_and_whole = [](const Pattern& pattern) {
    return pattern.pictures.empty() && pattern.recipes.empty() && pattern.shattered.empty() &&
           pattern.size.value_or(Size{}).area() <= 4096;
  };
  for (const RecipeLayer& layer : recipe.layers) {
    if (!is_quick_and_whole(layer.pattern) ||
        !std::ranges::all_of(layer.masks, is_quick_and_whole, &Mask::pattern))
      return;
  }
  if (recipe.size.area() <= 4096)
    RecipeVariant(recipe, recipe.variants - 1).compose(recipe.frames / 2, {});
}
