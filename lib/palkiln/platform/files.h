// Reading and writing whole files. Errors from here give the cause; callers add the path.
#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "palkiln/base/bytes.h"
#include "palkiln/base/path.h"

namespace palkiln {

/// Reads all of a file, a pipe or "-". One of more than `limit` bytes is refused.
Bytes read_file(const Path& path, std::size_t limit = std::numeric_limits<std::size_t>::max());

/// Reads `count` bytes from `offset`, or as many as there are.
Bytes read_file_part(const Path& path, std::uint64_t offset, std::size_t count);

/// Writes a file, and the folders above it, so that `path` is at every moment the old file or the
/// whole new one. There is no fsync, as outputs can be made again. A symbolic link is followed; a
/// device, a pipe and "-" are simply written to.
void write_file_atomically(const Path& path, ByteView bytes);

/// What two paths share when they lead to one file.
struct FileIdentity {
  std::uint64_t device = 0;
  std::uint64_t number = 0;

  auto operator<=>(const FileIdentity&) const = default;
};

struct FileStatus {
  FileIdentity identity;
  bool is_folder = false;
  bool is_regular = false;
  std::uint64_t size = 0;
  std::int64_t changed_ns = 0;  ///< Set by the system at every write, and by nobody else.

  bool operator==(const FileStatus&) const = default;
};

/// Follows links. Nothing if there is no such file.
std::optional<FileStatus> file_status(const Path& path);

inline bool is_folder(const Path& path) {
  const auto status = file_status(path);
  return status && status->is_folder;
}

/// The absolute form, without "." and "..". Links are left alone.
Path normal_path(const Path& path);

/// True if `path` is `folder` or lies below it, going by their names.
bool is_within(const Path& path, const Path& folder);

/// Where links lead; `path` itself if it leads nowhere.
Path real_path(const Path& path);

/// Removes a file, or a link to one.
void remove_file(const Path& path);

void make_folder(const Path& path);

struct FolderEntry {
  std::string name;
  bool is_folder = false;   ///< Or a link to one.
  bool is_special = false;  ///< A pipe, socket or device, which reading might never finish.
};

/// In no particular order.
std::vector<FolderEntry> list_folder(const Path& path);

/// Matches one file name against `*`, `?` and `[...]`. Wildcards do not match a leading dot.
bool matches_wildcard(const std::string& pattern, const std::string& name);

}  // namespace palkiln
