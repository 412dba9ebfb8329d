// Reading and writing whole files. Errors from here give the cause; callers add the path.
// Reading goes through the seam in file_source.h.
#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "palkiln/base/bytes.h"
#include "palkiln/base/path.h"

namespace palkiln {

/// Reads all of a file, a pipe or "-". A file of more than `limit` bytes is refused.
Bytes read_file(const Path& path, std::size_t limit = std::numeric_limits<std::size_t>::max());

/// Reads `count` bytes from `offset`, or as many as there are.
Bytes read_file_part(const Path& path, std::uint64_t offset, std::size_t count);

/// Writes a file, and the folders above it, so that `path` is at every moment the old file or the
/// whole new one. There is no fsync, as outputs can be made again. A symbolic link is followed; a
/// device, a pipe and "-" are simply written to.
void write_file_atomically(const Path& path, ByteView bytes);

struct OutputFile {
  Path path;
  Bytes bytes;
};

/// Writes files that belong together. If one cannot be written, none changes: all are written
/// beside their targets before the first is moved into place. Errors name the file.
void write_files_together(std::span<const OutputFile> files);

/// Adds bytes to the end of a file, in one piece.
using Appender = std::function<void(ByteView)>;

/// Makes the file and its folders if need be. The file stays open for as long as the result lasts.
Appender open_to_append(const Path& path);

/// A lock, which lasts as long as a copy of it does, and ends with its process.
using FileLock = std::shared_ptr<void>;

/// Waits until no other process has `path` locked. Makes the file and its folders if need be, and
/// throws Error if it cannot.
FileLock lock_file(const Path& path);

/// Removes the temporary files that a killed palkiln has left in `folder`.
void remove_dead_temporaries(const Path& folder);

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

/// True if both paths lead to one file, or are spelled alike.
bool is_same_file(const Path& a, const Path& b);

inline bool is_folder(const Path& path) {
  const auto status = file_status(path);
  return status && status->is_folder;
}

/// The absolute form, without "." and "..". Links are left alone.
Path normal_path(const Path& path);

/// The way from `folder` to `path`, going by their names; the absolute path if there is none, as to
/// another drive.
Path path_from(const Path& folder, const Path& path);

/// The absolute form with every link followed, so that two names for one file give one result.
/// The file, and the folders above it, need not be there yet.
Path real_path(const Path& path);

/// Removes a file, or a link to one.
void remove_file(const Path& path);

/// Does nothing, and returns false, unless `path` is an empty folder.
bool remove_empty_folder(const Path& path);

void make_folder(const Path& path);

struct FolderEntry {
  std::string name;
  bool is_folder = false;   ///< Or a link to one.
  bool is_special = false;  ///< A pipe, socket or device, which reading might never finish.
  bool is_link = false;
};

/// In no particular order.
std::vector<FolderEntry> list_folder(const Path& path);

/// `name` as a file system that ignores letter case sees it.
std::string fold_case(std::string_view name);

}  // namespace palkiln
