#pragma once

#include <chrono>

#include "palkiln/plan/ledger.h"
#include "palkiln/project/palette_tracker.h"
#include "palkiln/project/table_order.h"

namespace palkiln {

/// What came of planning one table.
struct PlannedTable {
  std::vector<Plan> plans;
  std::chrono::system_clock::time_point started;  ///< Planning may read some of the inputs.
  std::vector<Failure> errors;
  Warnings warnings;
  bool has_failed = false;  ///< It, or a table that feeds it, could not be planned.
};

/// Turns a project's tables into steps, for a build, a check, a watch and the studio alike. It
/// reads through the present FileSource, and writes nothing.
class ProjectPlanner {
 public:
  struct Options {
    Answers answers;
    bool is_dry = false;          ///< The ledger is to write nothing either.
    bool is_not_started = false;  ///< The project is only an idea, so its folders may be missing.
    OnActivity on_activity;
  };

  /// Throws Error if the lock cannot be read.
  ProjectPlanner(const Project& project, Options options);
  ProjectPlanner(const ProjectPlanner&) = delete;

  /// Plans the tables, and gives each to `take` in the order of running. One that others feed is
  /// planned only when `take` has had those. It stops at stale settings, and returns them. Throws
  /// a Conflict that names the table.
  std::vector<StaleSetting> plan(const std::function<void(std::size_t, PlannedTable)>& take);

  /// For a step that another program makes, and that is not run now: its earlier outputs stay, and
  /// the tables that it feeds find them. Returns false if there are none. Throws a Conflict.
  bool keep_earlier_outputs(const Step& step, std::size_t table);

  /// What a table's job is told.
  PlanContext context(std::size_t table);
  /// "palkiln.toml: line 7".
  std::string where(std::size_t table) const;

  /// True if the file at this real path is as a build wrote it, and no longer of any use.
  bool is_left_over(const std::string& path);
  /// True if a table searches or reads the file or folder at this real path.
  bool is_named(const std::string& path) const { return named_.contains(path); }
  /// A real path as the user would give it.
  Path path_for_user(const std::string& path);

  BuildCache& cache() { return cache_; }
  Ledger& ledger() { return ledger_; }
  PaletteTracker& palettes() { return palettes_; }

 private:
  void inherit_outputs(const std::string& source);
  bool is_hidden(std::size_t table, const Path& path);
  PlannedTable plan_one(std::size_t table);

  const Project& project_;
  Options options_;
  BuildCache cache_;
  Ledger ledger_;
  PaletteTracker palettes_;
  TableOutputs outputs_;
  std::set<std::string> named_;
  std::set<std::string> materials_;  // Those of the tables so far, if any is tied.
  std::set<std::string> inherited_;  // Outputs of a table that is gone, which others still name.
};

}  // namespace palkiln
