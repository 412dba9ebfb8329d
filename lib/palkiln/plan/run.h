#pragma once

#include "palkiln/plan/plan.h"

namespace palkiln {

/// What came of a plan. Messages are in the order of the steps.
struct Outcome {
  std::size_t done = 0;
  std::size_t failed = 0;
  WarningList warnings;
  std::vector<Failure> errors;
  std::string summary;  ///< One line, which names the palette.
  std::vector<std::string> notes;
  std::string text;
  Json::Object figures;
};

struct RunOptions {
  /// Called after each step, from any thread but never from two at once.
  std::function<void(std::size_t done, std::size_t total)> on_progress;
  bool list_files = false;  ///< Adds each of a batch's files to the figures.
  bool is_dry = false;      ///< Does everything but write.
};

/// Checks the plan, then makes and writes its steps in parallel. A step that fails stops no other.
Outcome run(const Plan& plan, const RunOptions& options = {});

}  // namespace palkiln
