#pragma once

#include <mutex>
#include <optional>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "palkiln/base/names.h"
#include "palkiln/platform/files.h"

namespace palkiln {

/// Makes the next build quick, by remembering the hashes of files and how each output was made. A
/// file's "name" here is its path from the project's folder, so that a project can move.
/// Thread-safe.
class BuildCache {
 public:
  /// Pairs of a file's name and the hash of its contents. A missing file has an empty hash.
  using Hashes = std::vector<std::pair<std::string, std::string>>;

  /// How a step was last made.
  struct Record {
    std::string version;
    std::string settings;  ///< A hash.
    std::string palette;   ///< A hash.

    Hashes inputs;
    Hashes outputs;

    bool operator==(const Record&) const = default;
  };

  /// Loads the project's cache, or starts empty if the cache's file is missing or damaged.
  explicit BuildCache(const Path& project_file);

  std::string name_of(const Path& path) const;
  std::string path_of(const std::string& name) const;

  /// Reads the file only if it has changed, as far as the system can tell, since it was last read.
  std::string hash_of(const std::string& name);

  /// Remembers the hash of a file that the build has just written, to save reading it back.
  void note_written(const std::string& name, const std::string& hash);

  /// A step's record goes by the name of the step's main output.
  std::optional<Record> find(const std::string& name);
  void store(const std::string& name, Record record);

  /// The names of the files that any step has read.
  std::unordered_set<std::string> all_inputs();

  /// Forgets every record whose name is not in `names`.
  void keep_only(const std::unordered_set<std::string>& names);

  /// Writes nothing if nothing has changed.
  void save();

 private:
  // A file's hash, with its size, number in the file system and time of change when it was hashed.
  struct Stamp {
    std::string hash;
    std::uint64_t size = 0, number = 0, changed_ns = 0;

    bool operator==(const Stamp&) const = default;
  };

  void load(ByteView bytes);
  void remember(const std::string& name, Stamp stamp);

  Path file_;
  std::string prefix_;  // The project's folder, with its slash.
  std::mutex mutex_;
  std::unordered_map<std::string, Stamp> stamps_;
  std::unordered_map<std::string, Record> records_;
  bool has_changed_ = false;
};

}  // namespace palkiln
