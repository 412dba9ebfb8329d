// What else we ask of the operating system.
#pragma once

#include <cstdio>
#include <optional>
#include <string>
#include <string_view>

#include "palkiln/platform/files.h"

namespace palkiln {

/// Nothing if the variable is unset or empty.
std::optional<std::string> environment_variable(const char* name);

/// Sets a variable unless the user has.
void set_environment_default(const char* name, const char* value);

/// The width in characters, or nothing if `stream` is no terminal that can redraw a line.
std::optional<int> terminal_width(std::FILE* stream);

/// True on a terminal, unless NO_COLOR is set.
bool wants_color(std::FILE* stream);

/// The folder of the program or shared library that this code is part of.
Path own_folder();

/// Loads a shared library for good, and returns a symbol of it.
void* load_symbol(const Path& library, const char* name);

/// Matches one file name against `*`, `?` and `[...]`. Wildcards do not match a leading dot.
bool matches_wildcard(const std::string& pattern, const std::string& name);

/// For a program's `main`: has the allocator keep freed blocks of picture size. A batch then reuses
/// the last picture's buffers, where it would otherwise fault in fresh pages for each.
void reuse_freed_memory();

}  // namespace palkiln
