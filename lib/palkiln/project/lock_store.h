#pragma once

#include "palkiln/project/answers.h"
#include "palkiln/project/build_cache.h"
#include "palkiln/project/lock_file.h"
#include "palkiln/project/project.h"

namespace palkiln {

/// A project's lock, and the other places that may hold its facts: the copy that each build leaves
/// in `.palkiln/`, and git's history. As facts stay true, any that a merge, a revert or a deletion
/// has dropped can be taken from there. Not thread-safe.
class LockStore {
 public:
  /// Throws Error if the lock is damaged, or if it has been deleted and no other place has its
  /// facts.
  LockStore(const Project& project, BuildCache& cache, const Answers& answers);

  const Path& file() const { return file_; }
  Lock& facts() { return facts_; }
  GitHistory& git() { return *git_; }

  /// All the facts that can be found: in the lock's file, in its copy and in git's history.
  const Lock& recall();
  /// True if there has been a lock of version 2, which would have had a fact for each source.
  bool has_had_facts();
  /// The states that were last built in this folder, whatever has been merged into the lock since;
  /// empty if they are not known.
  const std::vector<std::string>& last_built_here();

  /// A hash that changes when anything but a build has changed the lock, or when the user gives
  /// `--map` or `--made-for`. It is part of each step's palette hash, so those steps then run
  /// again.
  const std::string& epoch() const { return epoch_; }

  /// Writes `facts()`, if they differ from the file. Throws Error.
  void save();
  /// For a build that does not save the lock. The next build gets a new epoch, and so reads every
  /// source again.
  void note_not_saved() {
    cache_.store(cache_.name_of(file_), {.settings = epoch_, .palette = "unsaved"});
  }

 private:
  Lock find_substitute(const Project& project) const;

  BuildCache& cache_;
  std::shared_ptr<GitHistory> git_;
  // The lock, its copy in `.palkiln/`, and the file in which release 1.1 kept the history.
  Path file_, copy_, old_history_;
  Bytes saved_;
  Lock facts_;
  std::string epoch_;
  std::optional<Lock> recalled_;
  bool has_had_facts_ = false;
  std::optional<std::vector<std::string>> last_built_here_;
};

}  // namespace palkiln
