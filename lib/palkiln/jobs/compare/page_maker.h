#pragma once

#include <string>
#include <vector>

#include "palkiln/jobs/compare/comparer.h"

namespace palkiln {

/// The comparison as a web page. The commands that it shows repeat `selection`.
Product make_page(const CompareJob& job, const std::vector<LoadedPalette>& palettes,
                  ComparedInputs inputs, const Selection& selection);

}  // namespace palkiln
