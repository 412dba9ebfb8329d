#include <set>

#include "palkiln/base/lists.h"
#include "palkiln/formats/png/png.h"
#include "palkiln/jobs/batch.h"
#include "palkiln/jobs/bound_job.h"
#include "palkiln/options/picture_options.h"
#include "palkiln/options/shared_options.h"
#include "palkiln/report/variant_sheet.h"
#include "palkiln/sources/recipe_baker.h"

namespace palkiln {

/// Textures from recipes.
struct ComposeJob {
  static constexpr Cuts kCuts = Cuts::kNothing;

  BatchOptions batch;
  Path sheet;
  PaletteOptions palette;
  ConvertOptions convert;
  std::optional<double> light_angle;
  /// The names that `--range` defines. Set by `options_of`.
  std::shared_ptr<const RangeNames> names;
};

namespace {

Product make_variant_sheet(const Path& output, const InputSet& inputs, const RecipeBaker& baker,
                           const Palette& palette, const ColormapOptions& shading) {
  std::vector<VariantSet> sets;
  std::vector<std::pair<std::size_t, int>> places;  // Of each input: its set, and its number there.
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    if (inputs[i].part->is_first) {
      const RecipeOutline& outline = baker.outline_of(inputs[i]);
      sets.push_back({inputs[i].path.stem().string(), outline.frames, outline.tiles});
    }
    places.emplace_back(sets.size() - 1, static_cast<int>(sets.back().pictures.size()));
    sets.back().pictures.emplace_back();
  }

  const bool is_animated = extension_of(output) == ".apng";
  // Each recipe's first picture shows whether the sheet will fit, so those are made before the
  // rest.
  Product product;
  for (const bool firsts : {true, false}) {
    for_each_picture(inputs, product, [&](std::size_t i, Warnings& warnings) {
      if (inputs[i].part->is_first != firsts) return;
      Baked baked = baker.bake(inputs[i]);
      sets[places[i].first].pictures[places[i].second] = std::move(baked.texture.image());
      warnings = std::move(baked.warnings);
    });
    if (!product.errors.empty()) return product;
    in_context(output.generic_string(), [&] { variant_sheet_size(sets, is_animated); });
  }

  product.files = {
      {output, encode_variant_sheet(sets, is_animated, palette, make_colormap(palette, shading))}};
  product.summary =
      fmt::format("drew {} in {}", count_of(inputs.size(), "picture"), output.generic_string());
  return product;
}

}  // namespace

OptionList options_of(ComposeJob& job) {
  OptionList list;
  add_batch_options(list, job.batch);
  list.of(job.batch.inputs).help = "Recipes, and folders and globs of them";
  list.of(job.batch.output).is_required = false;
  Option& sheet = list.input("sheet", job.sheet,
                             "A PNG of all the variants and frames; as .apng, the frames play");
  sheet.kind = Option::Kind::kOutput;
  sheet.is_common = true;
  list.number("light-angle", job.light_angle, -360, 360,
              "Where the light on every recipe's relief comes from, in degrees: 0 is the right, "
              "and 90 above");
  add_palette_options(list, job.palette, PaletteUse::kBaking);
  add_baking_options(list, job.batch, job.convert);
  job.names = list.names();
  return list;
}

std::vector<Path> further_sources(const ComposeJob& job) {
  return sources_of_recipes(job.batch.inputs);
}

Plan plan(const ComposeJob& job, const PlanContext& context) {
  if (job.batch.output.empty() && job.sheet.empty())
    throw UsageError("give {} for the textures, {} for a picture of them, or both", Flag("-o"),
                     Flag("--sheet"));
  if (std::ranges::any_of(job.batch.inputs, is_standard_stream))
    throw UsageError(
        "a recipe's parts lie beside it, so it cannot come from standard input; name its file");
  const PaletteOptions palette = palette_for(job.palette, job.batch, job.convert);
  const LoadedPalette loaded = load_palette(palette);
  const auto baker = std::make_shared<const RecipeBaker>(
      loaded.palette, job.convert, RecipeOptions{job.names->defined, job.light_angle},
      context_for(job.batch, job.convert, loaded));
  const SearchOptions search = baker->search_options(context.selection);
  const std::string settings = spell_ranges(job.names->defined);

  std::optional<Step> sheet;
  if (!job.sheet.empty()) {
    if (extension_of(job.sheet) != ".apng") check_extension(job.sheet, ".png");
    const InputSet inputs(job.batch.inputs, search);
    ColormapOptions shading;
    OptionList light;
    light.define_ranges();
    *light.names() = *job.names;
    add_colormap_options(light, shading);
    if (const std::vector<Settings> lights = context.lights_of(job.palette.palette);
        !lights.empty())
      light.apply(lights.front());
    sheet = {
        .inputs = inputs.paths(), .output = job.sheet, .variant = settings + light.fingerprint({})};
    for (std::size_t i = 0; i < inputs.size(); ++i) {
      if (inputs[i].part->is_first) append(sheet->inputs, baker->files_for(inputs[i]));
    }
    sheet->make = [=] {
      return make_variant_sheet(job.sheet, inputs, *baker, loaded.palette, shading);
    };
    if (job.batch.output.empty()) return single_step(loaded, *sheet, inputs);
  }

  const auto make = [baker](const Input& input) {
    Baked baked = baker->bake(input);
    return Converted{std::move(baked.texture), baked.key, std::move(baked.warnings)};
  };
  Plan textures =
      plan_batch(job.batch, loaded,
                 {search, make, [baker](const Input& input) { return baker->files_for(input); },
                  palette.engine, settings, job.convert.trim});
  if (!sheet) return textures;
  const std::size_t last = textures.size++;
  textures.step = [=, step = textures.step](std::size_t i) { return i < last ? step(i) : *sheet; };
  return textures;
}

BoundJob bind_compose_job() { return bind_job<ComposeJob>(); }

}  // namespace palkiln
