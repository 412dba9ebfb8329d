#pragma once

#include "palkiln/project/history_from_lock.h"

namespace palkiln {

/// Follows a project's palettes from one build to the next, by its lock. A palette is read when a
/// table first needs it, since another table may make it.
class PaletteTracker {
 public:
  /// Throws Error if the lock cannot be read.
  PaletteTracker(const Project& project, BuildCache& cache, const Answers& answers,
                 std::function<bool(const Path&)> is_output = {});

  /// The hook for PlanContext::in_project, which gives a job's palette its history. If `is_lit`,
  /// the palette also gets the fullbrights of the project's colormaps, so that no ordinary pixel is
  /// matched to a fullbright.
  decltype(PlanContext::in_project) hook_for(const BoundJob& job, bool is_lit);

  /// The stale settings of `table` and of its recipes, except any that an earlier call returned.
  std::vector<StaleSetting> find_stale(const ProjectTable& table);

  /// New contents for the lock, which comes first, and for the project file and recipes in which
  /// these settings are rewritten. Empty if the new text of any setting is unknown. Writes nothing.
  std::vector<OutputFile> renumbered_files(std::span<const StaleSetting> stale);

  /// Adds the facts that this build has learned to the lock, in memory. `saw_all` says that nothing
  /// failed, so that the build has read every source.
  LockStore& complete_lock(bool saw_all);
  LockStore& lock() { return store_; }

  /// Throws Error for a `--map` or a `--made-for` that has applied to nothing so far.
  void check_answers_were_used();
  /// True if the user was asked something, or may have been.
  bool has_asked() const { return shared_.has_asked; }
  /// True if a palette has been edited since the last build.
  bool has_new_edit() const;
  /// For each palette that was edited since the last build, a phrase that says how.
  std::vector<std::string> describe_new_edits() const;
  /// A line on the sources that were taken to be for the present palette; empty if none was.
  std::string describe_assumptions() const;

 private:
  struct Tracked {
    std::shared_ptr<HistoryFromLock> history;
    std::optional<FileStatus> status;
    IndexSet colormap_fullbrights;  // Of all the [[colormap]] tables that use this palette.
  };

  std::string name_of(const PaletteOptions& options) const;
  PaletteState load_state(const std::string& name, IndexSet& colormap_fullbrights) const;
  const Tracked& track(const PaletteOptions& options);
  bool serves(const EntrySetting& setting, const std::string& palette) const;

  const Project& project_;
  LockStore store_;
  HistoryFromLock::Shared shared_;
  // Each table's entry settings, and those of its recipes.
  std::map<const ProjectTable*, std::vector<EntrySetting>> settings_;
  // What each setting should say, by its file, line and column, and then by palette.
  std::map<std::tuple<std::string, int, int>, std::map<std::string, std::string>> checked_;
  std::set<std::string> names_;  // The names of the project's palettes, from `name_of`.
  std::map<std::string, Tracked> tracked_;
};

}  // namespace palkiln
