#pragma once

#include <vector>

#include "palkiln/project/project.h"

namespace palkiln {

/// Sorts the tables as Project::tables says, and sets their `feeders` and `unseen`. Throws Error if
/// some name each other's outputs in a circle.
std::vector<ProjectTable> in_running_order(std::vector<ProjectTable> tables);

}  // namespace palkiln
