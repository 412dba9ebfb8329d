#pragma once

#include <optional>
#include <string>

#include "palkiln/core.h"
#include "palkiln/jobs/bound_job.h"
#include "palkiln/options/options.h"
#include "palkiln/plan/plan.h"

namespace palkiln {

/// The shade table.
struct ColormapJob {
  static constexpr Cuts kCuts = Cuts::kNothing;

  Path output;
  std::string format;  ///< "raw", "png" or "c"; if empty, by the output's extension.
  Path base;           ///< A colormap to start from.
  std::optional<IndexSet> columns, rows;  ///< The columns and rows of `base` to make anew.
  PaletteOptions palette;
  ColormapOptions colormap;
  std::vector<Path> art;
};

OptionList options_of(ColormapJob& job);
Plan plan(const ColormapJob& job, const PlanContext& context);

}  // namespace palkiln
