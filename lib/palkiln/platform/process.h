#pragma once

#include <optional>
#include <string>
#include <vector>

#include "palkiln/base/path.h"

namespace palkiln {

/// Nothing if the variable is unset or empty.
std::optional<std::string> environment_variable(const char* name);

/// `path` with the user's home folder in place of a leading "~", as a shell would have it.
Path expand_home(const Path& path);

/// Where this user's programs keep their caches. Empty if the system names no such folder.
Path user_cache_folder();

/// The arguments of `main` after the program's name, in UTF-8.
std::vector<std::string> program_arguments(int argc, char** argv);

// These change the whole process, so only a program's `main` calls them, before any thread starts.

/// Sets a variable unless the user has.
void set_environment_default(const char* name, const char* value);

/// Has the allocator keep freed blocks of picture size. A batch then reuses the last picture's
/// buffers, where it would otherwise fault in fresh pages for each.
void reuse_freed_memory();

}  // namespace palkiln
