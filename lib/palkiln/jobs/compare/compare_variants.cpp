#include "palkiln/jobs/compare/compare_variants.h"

#include <algorithm>
#include <array>

#include "palkiln/base/lists.h"
#include "palkiln/base/names.h"
#include "palkiln/base/text.h"
#include "palkiln/jobs/colormap_job.h"
#include "palkiln/jobs/convert_job.h"
#include "palkiln/options/spellings.h"

namespace palkiln {
namespace {

constexpr auto kMetricLabels = std::to_array<Named<Metric>>({
    {"Euclidean", Metric::kEuclidean},
    {"Oklab", Metric::kOklab},
    {"tuned Oklab", Metric::kOklabTuned},
});

Recipe recipe_for(const CompareJob& job, const LoadedPalette& palette, Metric metric) {
  Recipe recipe{std::string(name_of(metric, kMetricNames)),
                std::string(name_of(metric, kMetricLabels)), palette, job.convert, job.colormap};
  recipe.convert.bake.quantize.metric = recipe.colormap.metric = metric;
  recipe.convert.bake.trim = false;  // Results must line up with their source.
  return recipe;
}

// A recipe for each palette, metric and value, which `apply` puts into it.
template <class Values, class Apply>
std::vector<Recipe> combine(const CompareJob& job, std::span<const LoadedPalette> palettes,
                            const Values& values, Apply apply) {
  std::vector<Recipe> recipes;
  for (const LoadedPalette& palette : palettes) {
    for (const auto& metric : kMetricLabels) {
      for (const auto value : values)
        apply(recipes.emplace_back(recipe_for(job, palette, metric.value)), value);
    }
  }
  return recipes;
}

// `words`, which give the options in `settled`, and then each other option of `job` that is not at
// its default.
template <class Job>
std::string command_line(std::vector<std::string> words, std::string_view settled, const Job& job,
                         const Recipe& recipe) {
  words.insert(words.end(), {"-p", recipe.palette.name, "--metric",
                             std::string(name_of(recipe.colormap.metric, kMetricNames))});
  Job bound;
  const OptionList options = options_of(bound);
  bound = job;
  append(words, options.changed_arguments(settled));
  return "palkiln " + shell_line(words);
}

}  // namespace

std::vector<Recipe> sheet_recipes(const CompareJob& job, std::span<const LoadedPalette> palettes) {
  std::vector<Recipe> recipes;
  recipes.reserve(kMetricLabels.size() + palettes.size());
  for (const auto& metric : kMetricLabels)
    recipes.push_back(recipe_for(job, palettes[0], metric.value));
  Recipe& old = recipes.emplace_back(recipe_for(job, palettes[0], Metric::kEuclidean));
  old.name = old.label = "classic";
  old.colormap = classic_options(old.colormap);
  for (const LoadedPalette& palette : palettes.subspan(1)) {
    Recipe& other = recipes.emplace_back(recipe_for(job, palette, job.metric));
    other.name = "against";
    other.label = Path(palette.name).filename().string();
  }
  return recipes;
}

std::vector<Recipe> page_conversions(const CompareJob& job,
                                     std::span<const LoadedPalette> palettes) {
  return combine(job, palettes, kDitherNames, [&](Recipe& recipe, Named<Dither> dither) {
    recipe.convert.bake.quantize.dither = dither.value;
    if (dither.value != Dither::kNone) recipe.name += fmt::format(" {}", dither.name);
    if (recipe.palette.name != palettes[0].name) recipe.name += " against";
  });
}

std::vector<Recipe> page_colormaps(const CompareJob& job, std::span<const LoadedPalette> palettes) {
  return combine(job, palettes, std::array{Solver::kNearest, Solver::kRamp},
                 [](Recipe& recipe, Solver solver) {
                   recipe.colormap.solver = solver;
                   if (solver == Solver::kNearest)
                     recipe.colormap.keep_detail = ColormapOptions().keep_detail;
                 });
}

Variant VariantMaker::make(const Recipe& recipe) {
  const Palette& palette = recipe.palette.palette;
  for (const auto& [options, made] : made_) {
    if (options == recipe.colormap && made.palette == palette)
      return {recipe.name, recipe.label, palette, made.colormap, made.quality};
  }
  const Colormap colormap = make_colormap(palette, recipe.colormap);
  made_.emplace_back(recipe.colormap,
                     Variant{recipe.name, recipe.label, palette, colormap,
                             measure_colormap(palette, {colormap}, recipe.colormap)});
  return made_.back().second;
}

std::string convert_command_line(const CompareJob& job, const Recipe& recipe) {
  std::vector<std::string> words = {"convert"};
  words.insert(words.end(), job.inputs.begin(), job.inputs.end());
  words.insert(words.end(),
               {"-o", "out", "--dither",
                std::string(name_of(recipe.convert.bake.quantize.dither, kDitherNames))});
  ConvertJob convert{.palette = job.palette, .convert = job.convert};
  if (recipe.convert.bake.quantize.dither == Dither::kNone)
    convert.convert.bake.quantize.dither_strength = 1;
  return command_line(words, "palette metric dither", convert, recipe);
}

std::string colormap_command_line(const CompareJob& job, const Recipe& recipe) {
  return command_line({"colormap", "-o", "out/colormap.bin", "--solver",
                       std::string(name_of(recipe.colormap.solver, kSolverNames))},
                      "palette metric solver",
                      ColormapJob{.palette = job.palette, .colormap = recipe.colormap}, recipe);
}

}  // namespace palkiln
