#include "palkiln/pipeline/compare_variants.h"

namespace palkiln {
namespace {

constexpr auto kMetricLabels = std::to_array<Named<Metric>>({
    {"Euclidean", Metric::kEuclidean},
    {"Oklab", Metric::kOklab},
    {"tuned Oklab", Metric::kOklabTuned},
});

Recipe recipe_for(const CompareJob& job, const LoadedPalette& palette, Metric metric) {
  Recipe recipe{std::string(name_of(metric, kMetricNames)),
                std::string(name_of(metric, kMetricLabels)), palette.palette, job.bake,
                job.colormap};
  recipe.bake.quantize.metric = recipe.colormap.metric = metric;
  return recipe;
}

}  // namespace

std::vector<Recipe> sheet_recipes(const CompareJob& job, const LoadedPalette& palette) {
  std::vector<Recipe> recipes;
  recipes.reserve(kMetricLabels.size() + 1);
  for (const auto& metric : kMetricLabels)
    recipes.push_back(recipe_for(job, palette, metric.value));
  Recipe& old = recipes.emplace_back(recipe_for(job, palette, Metric::kEuclidean));
  old.name = old.label = "classic";
  old.colormap = classic(old.colormap);
  return recipes;
}

}  // namespace palkiln
