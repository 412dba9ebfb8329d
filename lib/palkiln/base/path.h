// Paths as names. Whatever looks at the disk is in platform/files.h.
//
// A path becomes text by `generic_string`, which on every system is UTF-8 with "/" between the
// parts.
#pragma once

#include <algorithm>
#include <filesystem>

#include "palkiln/base/text.h"

namespace palkiln {

using Path = std::filesystem::path;

/// True of "-", which stands for standard input or output.
inline bool is_standard_stream(const Path& path) {
  return path.native().size() == 1 && path.native()[0] == '-';
}

/// The extension in lower case, with its dot.
inline std::string extension_of(const Path& path) { return to_lower(path.extension().string()); }

/// `text` with "/" for each backslash, so that a path from Windows means the same everywhere.
inline std::string with_slashes(std::string_view text) {
  std::string result(text);
  std::ranges::replace(result, '\\', '/');
  return result;
}

}  // namespace palkiln
