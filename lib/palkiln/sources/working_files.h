#pragma once

#include <span>
#include <string>
#include <vector>

#include "palkiln/base/path.h"
#include "palkiln/base/warning.h"
#include "palkiln/sources/inputs.h"

namespace palkiln {

// The files that artists keep beside a picture: the editor's own file, and the glow mask.

/// Removes from `found`, which are names below `root`, each editor's file that has an exported
/// picture beside it, or that holds no picture. Returns how many were removed.
std::size_t drop_working_files(const Path& root, std::vector<std::string>& found);

/// A warning for each editor's file among `others` that palkiln cannot read, unless `found` has an
/// export of that file or `selection` skips it.
Warnings warn_of_unread_files(const Path& root, std::span<const std::string> others,
                              std::span<const std::string> found, const Selection& selection);

/// The picture named NAME_glow beside NAME, if there is one.
std::optional<Path> glow_mask_beside(const Path& picture);

}  // namespace palkiln
