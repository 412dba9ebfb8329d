// The one seam through which files are read. `read_file`, `file_status` and `list_folder` ask the
// present FileSource, which is the disk unless a ReadingFrom says otherwise.
#pragma once

#include <map>

#include "palkiln/platform/files.h"

namespace palkiln {

/// Files to read. The functions are thread-safe, and have the contracts of those in files.h.
class FileSource {
 public:
  /// Hears a file's size before it is read, and may throw. For a pipe it hears the size so far.
  using SizeCheck = std::function<void(std::size_t)>;

  virtual ~FileSource() = default;
  virtual Bytes read(const Path& path, const SizeCheck& check) const = 0;
  virtual Bytes read_part(const Path& path, std::uint64_t offset, std::size_t count) const = 0;
  virtual std::optional<FileStatus> status(const Path& path) const = 0;
  virtual std::vector<FolderEntry> list(const Path& folder) const = 0;
};

const FileSource& disk();

/// The source that this thread reads from.
const FileSource& present_files();

/// While it lasts, this thread and the loops of `parallel_for` that it starts read from `source`.
class ReadingFrom {
 public:
  explicit ReadingFrom(const FileSource& source);
  ReadingFrom(const ReadingFrom&) = delete;
  ~ReadingFrom();

 private:
  const FileSource* outer_;
};

/// Files that are held in memory, over those of the source that was present when it was made.
class UnsavedFiles : public FileSource {
 public:
  /// Adds or replaces a file, and any folder that it needs. Must not be called while another thread
  /// is reading.
  void put(const Path& path, Bytes bytes);

  Bytes read(const Path& path, const SizeCheck& check) const override;
  Bytes read_part(const Path& path, std::uint64_t offset, std::size_t count) const override;
  std::optional<FileStatus> status(const Path& path) const override;
  std::vector<FolderEntry> list(const Path& folder) const override;

 private:
  const Bytes* find(const Path& path) const;

  const FileSource& below_ = present_files();
  // By file name, which is quick to look up, and then by real path.
  std::map<Path, std::map<Path, Bytes>> files_;
  // For each folder: the names in it, and whether each is a folder.
  std::map<Path, std::map<std::string, bool>> folders_;
  bool has_new_folders_ = false;
};

}  // namespace palkiln
