#pragma once

#include <optional>
#include <string>
#include <vector>

#include "palkiln/core.h"
#include "palkiln/options/options.h"
#include "palkiln/plan/plan.h"
#include "palkiln/sources/file_baker.h"

namespace palkiln {

/// Shows pictures or colormaps under each metric, side by side.
struct CompareJob {
  std::vector<Path> inputs;  ///< Without any, the colormaps are compared.
  Path output;               ///< If empty, there are only the figures.
  std::optional<int> zoom;
  Path against;  ///< A second palette.
  /// On a sheet, the metric for the second palette. On a page, the metric shown first.
  Metric metric = Metric::kOklabTuned;
  PaletteOptions palette;
  ConvertOptions convert;
  ColormapOptions colormap;
  std::vector<Path> art;
};

OptionList options_of(CompareJob& job);
Plan plan(const CompareJob& job, const PlanContext& context);

}  // namespace palkiln
