// How a shell, native or in a browser, creates its Workbench and its Studio.
#pragma once

#include "studio.h"

namespace palkiln {

/// For a folder without a project file: a workbench on the project that `palkiln init` would write
/// for these pictures and recipes. Without a `palette` it takes the newest palette of ramps in the
/// folder, or else desert. Those of `settings` that the user gave go to the top of the project.
/// Throws Error.
Workbench loose_workbench(const std::vector<Path>& inputs, const Path& palette = {},
                          std::span<Option* const> settings = {});

/// A studio that offers the edits which an earlier run has left unsaved, if there are any.
Studio studio_with_left_overs(Workbench bench);

}  // namespace palkiln
