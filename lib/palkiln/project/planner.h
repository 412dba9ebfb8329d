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
  bool has_failed = false;  ///< The table, or one that feeds it, could not be planned.
};

/// Turns a project's tables into steps, for a build, a check, a watch and the studio alike. It
/// reads through the present FileSource, and writes nothing.
class ProjectPlanner {
 public:
  struct Options {
    Answers answers;
    bool is_dry = false;  ///< The ledger is to write nothing either.
    /// The project file has not been written yet, so the folders that it names may be missing.
    bool is_not_started = false;
    OnActivity on_activity;
  };

  /// Throws Error if the lock cannot be read.
  ProjectPlanner(const Project& project, Options options);
  ProjectPlanner(const ProjectPlanner&) = delete;

  /// Plans the tables, and gives each to `take` with its position, in the order of running. A table
  /// that reads other tables' outputs is planned only after `take` has had those tables. Planning
  /// stops at stale settings, and returns them. A Conflict that it throws names the table.
  std::vector<StaleSetting> plan(const std::function<void(std::size_t, PlannedTable)>& take);

  /// For a step that needs another program, and is not being run: keeps the outputs of its last
  /// run, so that the tables which read them still find them. Returns false if there are no such
  /// outputs. Throws a Conflict.
  bool keep_earlier_outputs(const Step& step, std::size_t table);

  /// What a table's job is told.
  PlanContext context(std::size_t table);
  /// A table's location for messages, such as "palkiln.toml: line 7".
  std::string where(std::size_t table) const;

  /// Takes the real path of a file that no step makes. True if an earlier build wrote the file,
  /// nobody has changed it since, and it is not being kept as a table's source.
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
  // The names of the materials in the tables planned so far that have a `material` setting.
  std::set<std::string> materials_;
  // Files that a deleted table may have written, and that stay because other tables read them.
  std::set<std::string> inherited_;
};

}  // namespace palkiln
