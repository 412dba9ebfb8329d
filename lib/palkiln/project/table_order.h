#pragma once

#include <vector>

#include "palkiln/project/project.h"

namespace palkiln {

/// Sorts the tables as Project::tables says, and sets `reads_outputs`. Throws Error if some need
/// each other.
std::vector<ProjectTable> in_running_order(std::vector<ProjectTable> tables);

}  // namespace palkiln
