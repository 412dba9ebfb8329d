#pragma once

#include "palkiln/plan/plan.h"

namespace palkiln {

/// Copies `file`, which is about to be replaced, into `.palkiln/replaced` in `folder`. Returns a
/// warning that says so. `why` completes "it replaced a file that ...".
Warning keep_copy(const Path& file, const Path& folder, std::string_view why);

/// For the command line, which has no record of earlier runs. If `file` takes the place of a
/// picture that may be someone's work, this says so; and unless palkiln wrote that one, it keeps a
/// copy.
void spare_old_picture(const Step& step, const OutputFile& file, WarningList& warnings);

}  // namespace palkiln
