#pragma once

#include <span>
#include <string>
#include <vector>

#include "palkiln/base/path.h"
#include "palkiln/base/warning.h"
#include "palkiln/sources/inputs.h"

namespace palkiln {

// The files that artists keep beside a picture: the editor's own file, and the glow mask.

/// Takes out of the names `found` below `root` each working file that has an export, and each that
/// turns out to hold no picture. Returns how many that were.
std::size_t drop_working_files(const Path& root, std::vector<std::string>& found);

/// A warning for each of the `others` that is an editor's file which we cannot read, unless it has
/// an export among those `found`, or is skipped.
Warnings warn_of_unread_files(const Path& root, std::span<const std::string> others,
                              std::span<const std::string> found, const Selection& selection);

/// The picture named NAME_glow beside NAME, if there is one.
std::optional<Path> glow_mask_beside(const Path& picture);

}  // namespace palkiln
