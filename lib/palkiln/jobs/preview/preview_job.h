#pragma once

#include "palkiln/options/preview_options.h"
#include "palkiln/plan/plan.h"

namespace palkiln {

/// The assets in a raycaster.
struct PreviewJob {
  Path output;
  int frames = 1;  ///< More make an animation of a walk.
  PreviewOptions view;
};

OptionList options_of(PreviewJob& job);
Plan plan(const PreviewJob& job, const PlanContext& context);

std::vector<Path> further_sources(const PreviewJob& job);

}  // namespace palkiln
