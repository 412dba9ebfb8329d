#pragma once

#include "palkiln/pipeline/options.h"
#include "palkiln/pipeline/plan.h"

namespace palkiln {

/// Starts a project.
struct InitJob {
  Path path = ".";  ///< The file, or its folder.
  Path palette = "desert";
};

OptionList options_of(InitJob& job);
Plan plan(const InitJob& job);

}  // namespace palkiln
