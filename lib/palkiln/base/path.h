// Paths as names. Whatever looks at the disk is in platform/files.h.
#pragma once

#include <filesystem>

#include "palkiln/base/text.h"

namespace palkiln {

using Path = std::filesystem::path;

/// True of "-", which stands for standard input or output.
inline bool is_standard_stream(const Path& path) { return path.native() == "-"; }

/// The extension in lower case, with its dot.
inline std::string extension_of(const Path& path) { return to_lower(path.extension().string()); }

}  // namespace palkiln
