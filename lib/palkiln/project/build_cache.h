#pragma once

#include <mutex>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "palkiln/base/names.h"
#include "palkiln/platform/files.h"

namespace palkiln {

/// What builds remember: the contents of files, and how each output was made. Files go by their
/// names from the project's folder, so that a project can move. Thread-safe.
class BuildCache {
 public:
  /// By name, the hashes of their contents. The hash of a file that is not there is empty.
  using Hashes = std::vector<std::pair<std::string, std::string>>;

  struct Record {
    std::string version;
    std::string settings;  ///< A hash.
    std::string palette;   ///< A hash.

    Hashes inputs;
    Hashes outputs;
  };

  /// One that is missing or damaged starts empty.
  explicit BuildCache(const Path& project_file);

  /// Where a project's cache is.
  static Path folder_for(const Path& project_file) {
    return project_file.parent_path() / ".palkiln";
  }

  std::string name_of(const Path& path) const;
  std::string path_of(const std::string& name) const;

  /// Reads the file only if it has changed, as far as the system can tell, since it was last read.
  std::string hash_of(const std::string& name);

  /// For a file that we have just written.
  void note_written(const std::string& name, const std::string& hash);

  /// Notes on disk that `step` is about to write a file, so that the next build knows it for ours
  /// even if this one is killed.
  void note_intent(const std::string& step, const std::string& name, const std::string& hash);

  /// Remembers a file that `step` once made, in a record of its own. Returns that record's name.
  std::string store_stray(const std::string& step, const std::string& name,
                          const std::string& hash);

  /// The main output of the step behind a record's name.
  static std::string step_of(const std::string& record) {
    return record.substr(0, record.find('\0'));
  }

  /// By the name of the step's main output.
  std::optional<Record> find(const std::string& name);
  void store(const std::string& name, Record record);
  void erase(const std::string& name);
  std::vector<std::string> recorded_names();

  /// Writes nothing if nothing has changed.
  void save();

 private:
  struct Stamp {
    std::string hash;
    std::uint64_t size = 0, number = 0, changed_ns = 0;

    bool operator==(const Stamp&) const = default;
  };

  void load(ByteView bytes);
  void load_journal();
  void remember(const std::string& name, Stamp stamp);

  Path file_;
  Path journal_;
  std::string prefix_;  // The project's folder, with its slash.
  std::mutex mutex_;
  std::unordered_map<std::string, Stamp> stamps_;
  std::unordered_map<std::string, Record> records_;
  bool has_changed_ = false;
};

}  // namespace palkiln
