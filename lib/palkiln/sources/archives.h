// Files that hold many pictures, and stand for them as a folder would.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "palkiln/base/bytes.h"
#include "palkiln/base/path.h"
#include "palkiln/color/srgb.h"
#include "palkiln/formats/engines/wad.h"
#include "palkiln/values.h"

namespace palkiln {

/// A picture or another file inside an archive.
struct Member {
  std::string name;  ///< As the archive spells it.
  /// The name as a relative path, escaped so that it stays within its folder on every system.
  std::string relative;
  std::string format;           ///< Empty if the format can be told from the bytes.
  std::function<Bytes()> read;  ///< Thread-safe.
  std::optional<Size> size;     ///< Set for bare indices, which do not state their size.
  std::vector<Rgba8> colors;    ///< The archive's own palette, if it has one.
  bool is_copied = false;  ///< When its mod is unpacked, this file is copied and not converted.
};

struct Archive {
  std::vector<Member> members;
  std::vector<Member> others;  ///< Its files or lumps that are no pictures.
  bool is_mod = false;         ///< It is a PWAD or a PK3.
};

/// Reads a WAD's directory. Its lumps stay on disk until they are asked for.
WadReader open_wad(const Path& path);

/// True of the name of a WAD, a PK3 or other zip, or Build's ART.
bool is_archive_name(const Path& path);

/// Errors do not name the file.
Archive list_members(const Path& archive);

/// The first of `inputs` that is an archive with a palette of its own; empty if none is.
Path archive_with_palette(std::span<const Path> inputs);

}  // namespace palkiln
