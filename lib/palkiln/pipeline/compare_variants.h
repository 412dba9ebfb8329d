#pragma once

#include "palkiln/pipeline/compare_job.h"

namespace palkiln {

/// The options that make one variant of a comparison.
struct Recipe {
  std::string name;
  std::string label;
  Palette palette;
  BakeOptions bake;
  ColormapOptions colormap;
};

/// The job under each metric, Euclidean first, and then the way of 1993.
std::vector<Recipe> sheet_recipes(const CompareJob& job, const LoadedPalette& palette);

}  // namespace palkiln
