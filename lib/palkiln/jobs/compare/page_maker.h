#pragma once

#include <string>
#include <vector>

#include "palkiln/jobs/compare/comparer.h"

namespace palkiln {

/// The comparison as a web page. `skipped` are the globs of `--skip`, which its commands repeat.
Product make_page(const CompareJob& job, const std::vector<LoadedPalette>& palettes,
                  ComparedInputs inputs, const Selection& selection);

}  // namespace palkiln
