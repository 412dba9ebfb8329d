#pragma once

#include <span>
#include <string>
#include <vector>

#include "palkiln/base/path.h"
#include "palkiln/base/warning.h"

namespace palkiln {

// Artists keep an editor's own file beside the picture that they export from it. These take the
// names that a search has found below `root`.

/// Takes out of `found` each working file that has an export, and each that turns out to hold no
/// picture. Returns how many that were.
std::size_t drop_working_files(const Path& root, std::vector<std::string>& found);

/// A warning for each of the working files that we cannot read, unless it has an export or `skip`
/// names it.
WarningList warn_of_unread_files(const Path& root, std::vector<std::string> unread,
                                 std::span<const std::string> found,
                                 std::span<const std::string> skip);

}  // namespace palkiln
