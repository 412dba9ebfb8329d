// Warns of a `--material` whose name fits no material. Only all the pictures together can show
// that, so the check is made when they are planned.
#pragma once

#include <set>

#include "palkiln/image/passes.h"
#include "palkiln/plan/plan.h"

namespace palkiln {

/// The materials that a PNG's passes list, read without decoding its pixels. Empty for a file
/// without passes.
std::vector<Material> materials_in_file(const Path& file);

/// Adds the names of the materials that the plan's pictures have.
void add_material_names(const Plan& plan, std::set<std::string>& names);

/// A warning for each of `ties` whose NAME fits none of `names`. A tie is a value of `--material`:
/// NAME=RANGES.
Warnings warn_of_unfit_ties(std::span<const std::string> ties, const std::set<std::string>& names);

}  // namespace palkiln
