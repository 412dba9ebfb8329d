#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <string>

#include "palkiln/base/bytes.h"
#include "palkiln/base/path.h"

namespace palkiln {

/// What git knows of the files in and below a folder. It only reads, and uses no network. Without
/// git, or outside a repository, every answer is empty. Answers are remembered. Thread-safe.
class GitHistory {
 public:
  explicit GitHistory(const Path& folder) : folder_(folder / ".") {}

  /// Each line that any commit has added to `file`.
  std::string lines_ever_in(const Path& file);

  /// The versions of `file`, one after another, whose changes match the extended regular
  /// expression `pattern`, which has no space. Only the newest 200 are given.
  std::string versions_of(const Path& file, std::string_view pattern);

  /// The first commit that held the present bytes of `file`, under any name. With a `line`, the
  /// commit that wrote that line.
  std::string commit_of(const Path& file, int line = 0);

  /// A file as it was in a commit, which may be named as "COMMIT^".
  Bytes file_in(const std::string& commit, const Path& file);

 private:
  const std::string& ask(std::string_view words, const std::string& last);

  Path folder_;
  std::recursive_mutex mutex_;
  std::map<std::string, std::string> answers_;
  std::optional<std::map<std::string, std::string>> first_commits_;  // By the id of a blob.
};

}  // namespace palkiln
