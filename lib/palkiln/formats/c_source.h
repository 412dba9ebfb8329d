#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "palkiln/base/bytes.h"
#include "palkiln/base/path.h"

namespace palkiln {

/// `text` with "_" for each run of anything but ASCII letters and digits, and starting with a
/// letter.
std::string c_identifier(std::string_view text);

/// `text` in quotes, as C and C++ read it back byte for byte.
std::string c_string(std::string_view text);

/// The identifier for the contents of each of `files`, which are relative paths. That of wall.h is
/// "wall". Where two would be the same, as in a/wall.h and b/wall.h, they become "a_wall" and
/// "b_wall".
std::vector<std::string> c_names_for(std::span<const Path> files);

/// `body` within an include guard. The guard is named after an identifier that `body` defines, and
/// after its checksum, so that a compiler never takes one file for another of the same name.
std::string c_file(std::string_view identifier, std::string_view body);

using CConstants = std::vector<std::pair<std::string, int>>;

/// For a file `path` named wall.h, with the `suffix` "indices": the array wall_indices, and a macro
/// WALL_NAME for each constant. In a .c file the array has external linkage. A `name` takes the
/// place of "wall".
Bytes encode_c_array(ByteView bytes, const Path& path, std::string_view suffix,
                     const CConstants& constants = {}, std::string name = {});

}  // namespace palkiln
