#include "palkiln/jobs/preview/materials.h"

#include "palkiln/base/embedded.h"
#include "palkiln/compose/compose.h"
#include "palkiln/options/recipe_reader.h"
#include "palkiln/quantize/nearest.h"
#include "palkiln/values.h"

namespace palkiln {

RgbaImage make_material(std::string_view name, const Palette& palette) {
  Warnings none;
  Recipe recipe = read_recipe(
      embedded_file(fmt::format("lib/palkiln/jobs/preview/materials/{}.toml", name)), {}, none);
  const PaletteScan scan(palette, palette.usable(), Metric::kOklabTuned);
  for (RecipeLayer& layer : recipe.layers) {
    if (std::optional<Srgb8>& color = layer.pattern.color) color = palette[scan.nearest(*color)];
  }
  return std::get<RgbaImage>(compose(recipe, 0, palette).picture.content);
}

}  // namespace palkiln
