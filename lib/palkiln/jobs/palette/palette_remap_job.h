#pragma once

#include <vector>

#include "palkiln/analysis/palette_diff.h"
#include "palkiln/jobs/batch.h"

namespace palkiln {

/// Carries indexed pictures from one palette to another.
struct PaletteRemapJob {
  BatchOptions batch;
  Path from;
  std::vector<std::vector<IndexMove>> map;  ///< Each `--map`. They overrule the colours.
  PaletteOptions palette;                   ///< The new one. All but its file holds for both.
  bool keep_indices = false;
  Metric metric = Metric::kOklabTuned;
  ReadOptions read;
};

OptionList options_of(PaletteRemapJob& job);
Plan plan(const PaletteRemapJob& job, const PlanContext& context);

}  // namespace palkiln
