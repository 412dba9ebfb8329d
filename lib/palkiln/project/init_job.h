#pragma once

#include "palkiln/options/options.h"
#include "palkiln/plan/plan.h"

namespace palkiln {

/// Starts a project.
struct InitJob {
  Path path = ".";  ///< The file, or its folder.
  Path palette;     ///< If empty, the project gets a palette of ramps of its own.
};

OptionList options_of(InitJob& job);
Plan plan(const InitJob& job);

}  // namespace palkiln
