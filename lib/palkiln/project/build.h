#pragma once

#include <functional>
#include <map>
#include <memory>
#include <mutex>

#include "palkiln/plan/run.h"
#include "palkiln/project/answers.h"
#include "palkiln/project/project.h"

namespace palkiln {

/// For each step that failed, by its name: its options and inputs at the time, and its errors.
struct FailedSteps {
  std::mutex mutex;
  std::map<std::string, std::pair<std::string, Failure>> steps;
};

struct BuildOptions {
  bool force = false;  ///< Makes even what is fresh.
  bool check = false;  ///< Writes nothing. Whatever is stale is an error.
  Answers answers;
  bool explain = false;  ///< The outcome's text says why each thing ran.
  std::function<void(std::size_t done, std::size_t total)> on_progress;  ///< For each table.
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
