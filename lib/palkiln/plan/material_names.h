// Tells the user of a `--material` whose name fits nothing. That is known only of all the pictures
// together, so it is checked when they are planned.
#pragma once

#include <set>

#include "palkiln/image/passes.h"
#include "palkiln/plan/plan.h"

namespace palkiln {

/// Those that a file's passes list, read without its pixels; none for any other file.
std::vector<Material> materials_in_file(const Path& file);

/// Adds the names of the materials that the plan's pictures have.
void add_material_names(const Plan& plan, std::set<std::string>& names);

/// A warning for each of `ties`, which are NAME=RANGES, that fits none of `names`.
Warnings warn_of_unfit_ties(std::span<const std::string> ties, const std::set<std::string>& names);

}  // namespace palkiln
