#include "palkiln/jobs/preview/materials.h"

#include "palkiln/base/embedded.h"
#include "palkiln/compose/compose.h"
#include "palkiln/options/recipe_reader.h"
#include "palkiln/quantize/nearest.h"
#include "palkiln/values.h"

namespace palkiln {

IndexedImage make_material(std::string_view name, const Baker& baker) {
  const Palette& palette = baker.palette();
  Warnings none;
  Recipe recipe = read_recipe(
      embedded_file(fmt::format("lib/palkiln/jobs/preview/materials/{}.toml", name)), {}, none);
  const PaletteScan scan(palette, palette.matchable(), Metric::kOklabTuned);
  for (RecipeLayer& layer : recipe.layers) {
    if (std::optional<Srgb8>& color = layer.pattern.color) color = palette[scan.nearest(*color)];
  }
  if (name != "water" || palette.cycles.empty())
    return baker.quantizer().quantize(
        std::get<RgbaImage>(RecipeVariant(recipe, 0).compose(0, palette).picture.content));

  // If the palette has a ramp that cycles, water is only its last layer, the ripples, drawn in the
  // first such ramp.
  const RampInks ramp = make_ramp(palette, palette.cycles[0].entries);
  recipe.layers = {{.pattern = recipe.layers.back().pattern, .ramps = {&ramp}}};
  return RecipeVariant(recipe, 0).compose(0, palette).picture.known;
}

}  // namespace palkiln
