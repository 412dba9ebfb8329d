#pragma once

#include "palkiln/pipeline/plan.h"
#include "palkiln/pipeline/preview_options.h"

namespace palkiln {

/// The assets in a raycaster.
struct PreviewJob {
  Path output;
  int frames = 1;  ///< More make an animation of a walk.
  PreviewOptions view;
};

OptionList options_of(PreviewJob& job);
Plan plan(const PreviewJob& job);

}  // namespace palkiln
