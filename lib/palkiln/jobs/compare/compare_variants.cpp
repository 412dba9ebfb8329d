#include "palkiln/jobs/compare/compare_variants.h"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "palkiln/base/parallel.h"
#include "palkiln/formats/engines/table_file.h"
#include "palkiln/options/spellings.h"

namespace palkiln {
namespace {

constexpr auto kMetricLabels = std::to_array<Named<Metric>>({
    {"Euclidean", Metric::kEuclidean},
    {"Oklab", Metric::kOklab},
    {"Tuned Oklab", Metric::kOklabTuned},
});

void set_colormap(Treatment& recipe, const CompareJob& job, const ColormapOptions& options) {
  const bool has_any_rows = job.palette.engine == Engine::kBuild;
  const bool fits = options.phases == 1 && (options.shades == 32 || has_any_rows);
  recipe.colormap = options;
  recipe.engine = fits ? job.palette.engine : std::nullopt;
}

std::string describe(const ColormapOptions& options) {
  const std::string shift =
      options.hue_shift == 0 ? "no shift" : fmt::format("shift {}", options.hue_shift);
  return fmt::format("{}, {}{}", name_of(options.solver, kSolverNames), shift,
                     options.phases == 2 ? ", 2 phases" : "");
}

std::vector<Treatment> each_palette_and_metric(const CompareJob& job,
                                               std::span<const LoadedPalette> palettes) {
  std::vector<Treatment> recipes;
  for (const LoadedPalette& palette : palettes) {
    for (const auto& metric : kMetricLabels)
      recipes.push_back(recipe_for(job, palette, metric.value));
  }
  return recipes;
}

// Replaces each of `all` by a copy for each of the `values` of one option.
template <class Value>
void vary(std::vector<ColormapOptions>& all, Value ColormapOptions::*option, const auto& values) {
  for (ColormapOptions& options : std::exchange(all, {})) {
    for (const Value& value : values) {
      options.*option = value;
      all.push_back(options);
    }
  }
}

Shades shades_of(const Treatment& recipe) {
  const Palette& palette = recipe.palette.palette;
  if (!recipe.engine) return make_shades(palette, recipe.colormap);
  const TableFile file = make_colormap_file(palette, recipe.engine, recipe.colormap);
  return recipe.engine == Engine::kBuild ? Shades{file.table} : fading_rows(file);
}

}  // namespace

Treatment recipe_for(const CompareJob& job, const LoadedPalette& palette, Metric metric) {
  Treatment recipe{std::string(name_of(metric, kMetricNames)),
                   std::string(name_of(metric, kMetricLabels)), describe(job.colormap), palette,
                   job.convert};
  set_colormap(recipe, job, job.colormap);
  recipe.convert.bake.quantize.metric = recipe.colormap.metric = metric;
  recipe.convert.bake.trim = false;  // Results must line up with their source.
  return recipe;
}

std::vector<Treatment> sheet_recipes(const CompareJob& job,
                                     std::span<const LoadedPalette> palettes) {
  std::vector<Treatment> recipes = each_palette_and_metric(job, palettes.first(1));

  Treatment& old = recipes.emplace_back(recipe_for(job, palettes[0], Metric::kEuclidean));
  set_colormap(old, job, classic_options(old.colormap));
  old.name = "classic";
  old.label = "Classic (Euclidean)";
  old.about = describe(old.colormap);

  for (const LoadedPalette& palette : palettes.subspan(1)) {
    Treatment& other = recipes.emplace_back(recipe_for(job, palette, job.metric));
    other.name = "against";
    other.about = other.label;
    other.label = Path(palette.name).filename().string();
  }
  return recipes;
}

std::vector<Treatment> page_conversions(const CompareJob& job,
                                        std::span<const LoadedPalette> palettes) {
  std::vector<Treatment> recipes;
  for (const Treatment& plain : each_palette_and_metric(job, palettes)) {
    for (const Named<Dither>& dither : kDitherNames) {
      Treatment& recipe = recipes.emplace_back(plain);
      recipe.convert.bake.quantize.dither = dither.value;
      if (dither.value != Dither::kNone) recipe.name += fmt::format(" {}", dither.name);
      if (recipe.palette.name != palettes[0].name) recipe.name += " against";
    }
  }
  return recipes;
}

std::vector<Treatment> page_colormaps(const CompareJob& job,
                                      std::span<const LoadedPalette> palettes) {
  const ColormapOptions usual;
  std::vector<Treatment> recipes;
  for (const Treatment& plain : each_palette_and_metric(job, palettes)) {
    const ColormapOptions& own = plain.colormap;
    std::vector<ColormapOptions> all = {own};
    all[0].solver = Solver::kRamp;
    vary(all, &ColormapOptions::keep_detail, std::set{0.0, usual.keep_detail, own.keep_detail});
    all.insert(all.begin(), own)->solver = Solver::kNearest;  // Which keeps no detail.
    vary(all, &ColormapOptions::hue_shift,
         std::set{0.0, usual.hue_shift, 2 * usual.hue_shift, own.hue_shift});
    vary(all, &ColormapOptions::phases, std::array{1, 2});
    if (!own.shade_into.empty())
      vary(all, &ColormapOptions::shade_into, std::array{usual.shade_into, own.shade_into});
    for (const ColormapOptions& options : all)
      set_colormap(recipes.emplace_back(plain), job, options);
  }
  return recipes;
}

std::vector<Variant> make_variants(std::span<const Treatment> recipes) {
  const auto first_like = [&](const Treatment& recipe) -> std::size_t {
    const auto has_its_table = [&](const Treatment& other) {
      return other.colormap == recipe.colormap && other.palette.palette == recipe.palette.palette;
    };
    return std::ranges::find_if(recipes, has_its_table) - recipes.begin();
  };
  std::vector<Variant> variants(recipes.size());
  parallel_for(recipes.size(), [&](std::size_t i) {
    if (first_like(recipes[i]) != i) return;
    variants[i].shades = shades_of(recipes[i]);
    variants[i].quality =
        measure_colormap(recipes[i].palette.palette, variants[i].shades, recipes[i].colormap);
  });
  for (std::size_t i = 0; i < recipes.size(); ++i) {
    const Treatment& recipe = recipes[i];
    const Variant made = variants[first_like(recipe)];
    variants[i] = {recipe.name, recipe.label, recipe.about, recipe.palette.palette,
                   made.shades, made.quality};
  }
  return variants;
}

}  // namespace palkiln
