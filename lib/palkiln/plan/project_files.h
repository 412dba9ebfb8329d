// Tells a project's own files from all others, so that no output replaces them.
#pragma once

#include <string_view>

#include "palkiln/base/path.h"

namespace palkiln {

inline constexpr std::string_view kProjectFileName = "palkiln.toml";

/// How every version of a lock begins.
inline constexpr std::string_view kLockSignature = "# Written by `palkiln build`";

inline Path lock_of(Path project_file) { return project_file.replace_extension(".lock"); }

/// True if there is a project file at `path`. A project file is recognised by the usual name, by
/// the lock beside it, or by its tables. A file that does not end in ".toml" needs both its lock
/// and its tables.
bool is_project_file(const Path& path);

/// True if there is a lock at `path`, or if that is where a project will keep its lock.
bool is_project_lock(const Path& path);

}  // namespace palkiln
