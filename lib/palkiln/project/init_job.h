#pragma once

#include "palkiln/options/options.h"
#include "palkiln/plan/plan.h"

namespace palkiln {

/// Starts a project.
struct InitJob {
  Path path = ".";  ///< The file, or its folder.
  Path palette = "desert";
};

OptionList options_of(InitJob& job);
Plan plan(const InitJob& job);

}  // namespace palkiln
