#pragma once

#include "palkiln/jobs/batch.h"
#include "palkiln/sources/recipe_baker.h"

namespace palkiln {

/// Textures from recipes.
struct ComposeJob {
  static constexpr bool kTakesWholeFiles = true;

  BatchOptions batch;
  Path sheet;
  PaletteOptions palette;
  ConvertOptions convert;
  std::optional<double> light_angle;
  std::shared_ptr<const NamedRanges> ranges;  ///< Those of `--range`, which `options_of` binds.
};

OptionList options_of(ComposeJob& job);
Plan plan(const ComposeJob& job, const PlanContext& context);

/// What its recipes name, so that a project can wait for those files and watch them.
std::vector<Path> further_sources(const ComposeJob& job);

}  // namespace palkiln
