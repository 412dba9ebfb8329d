#pragma once

#include <map>
#include <mutex>
#include <unordered_map>

#include "palkiln/platform/files.h"

namespace palkiln {

/// The `content_hash` of a file, of any size. Errors name the file.
std::string hash_file(const Path& path);

/// The hash of each file that palkiln has written, which is all that tells our files from the
/// user's. Files go by their real paths. Thread-safe.
///
/// A project keeps its records in `.palkiln/`, so that they move with it. A command keeps them in
/// the user's cache folder, so that an output folder holds nothing but outputs, and it knows only
/// those of runs that had the same `-o`. Records that are damaged or lost count as none.
class Records {
 public:
  /// `project_file` is empty for a command. `output` is then the real path of its `-o`.
  Records(const Path& project_file, std::string output);

  /// True if we wrote a file at `path`, whatever it holds now.
  bool names(const std::string& path);

  /// True if we wrote these contents at `path`.
  bool holds(const std::string& path, const std::string& hash);

  /// Says that a file is about to be written. That is noted on disk at once, so that the next run
  /// knows the file even if this one is killed.
  /// `cut_from` names the source of which the file is a frame, a cell or a variant, if it is one.
  void announce(const std::string& path, const std::string& hash, const std::string& cut_from);

  /// Says that an announced file has been written, so that its older records no longer count.
  void note(const std::string& path, const std::string& hash);

  // For a command alone.
  /// What was last announced as the source of the file at `path`; empty if nothing was.
  std::string cut_from(const std::string& path);
  /// The files in `folder`, given with its slash, that have such a source. They may be gone.
  std::vector<std::string> parts_in(const std::string& folder);

  // For a project alone.
  std::vector<std::string> paths();
  void forget(const std::string& path);

  /// Throws Error if a project's records cannot be written.
  void save();

 private:
  struct Record {
    std::string hash, output, cut_from;

    bool operator==(const Record&) const = default;
  };

  // One file of records. A path may have several, after a run that was killed or ran beside ours.
  struct Log {
    std::multimap<std::string, Record> records;
    bool is_loaded = false;
    bool has_changed = false;
    std::uint64_t old_size = 0;  // Before this run added to it.
  };

  Path file_for(const std::string& folder) const;
  std::string log_key(const std::string& path) const;
  Log& log_for(const std::string& path, bool loads);
  void load(const Path& file, Log& log) const;
  Bytes encode(const std::string& path, const Record& record) const;
  void rewrite(const Path& file, const Log& log) const;
  void tidy(const Path& file, std::uint64_t old_size) const;

  Path project_log_;    // Empty for a command.
  std::string base_;    // A project's folder, from which its records name their files.
  std::string output_;  // Empty for a project.
  std::mutex mutex_;
  std::unordered_map<std::string, Log> logs_;  // By the folder of the files; a project has one.
  const Log* open_log_ = nullptr;
  Appender append_;  // To `open_log_`.
};

/// Where a project keeps its records, its cache and its copies of replaced files.
inline Path state_folder(const Path& folder) { return folder / ".palkiln"; }

}  // namespace palkiln
