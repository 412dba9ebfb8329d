#pragma once

#include <functional>
#include <map>
#include <memory>
#include <mutex>

#include "palkiln/plan/run.h"
#include "palkiln/project/answers.h"
#include "palkiln/project/project.h"

namespace palkiln {

/// The steps that have failed, by the path of their main output. Each has a text that stands for
/// its options and inputs at the time, and its error.
struct FailedSteps {
  std::mutex mutex;
  std::map<std::string, std::pair<std::string, Failure>> steps;
};

struct BuildOptions {
  bool force = false;  ///< Runs even the steps that are up to date.
  bool check = false;  ///< Writes nothing. Whatever is stale is an error.
  Answers answers;
  bool explain = false;  ///< The outcome's text says why each thing ran.
  /// Counts the steps that are done. The count starts again for each plan of each table.
  std::function<void(std::size_t done, std::size_t total)> on_progress;
  OnActivity on_activity;

  /// Set by `watch`, so that a slow step which has failed is not tried again until something
  /// changes.
  std::shared_ptr<FailedSteps> failed_steps;
};

struct BuildOutcome : Outcome {
  std::vector<Path> made;  ///< The main output of each step that ran.
  std::vector<Path> removed;
};

/// Makes what is stale. A failure stops only its own step, which keeps its old outputs; a Conflict
/// stops the build. If nothing failed, it removes the outputs that the project no longer makes.
/// Waits for any other build of the project. `Outcome::done` counts what was made or removed.
BuildOutcome build(const Project& project, const BuildOptions& options = {});

}  // namespace palkiln
