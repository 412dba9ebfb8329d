#pragma once

#include "palkiln/plan/plan.h"

namespace palkiln {

/// What came of a plan. Messages are in the order of the steps.
struct Outcome {
  std::size_t done = 0;
  std::size_t failed = 0;
  Warnings warnings;
  std::vector<Failure> errors;
  std::string summary;  ///< One line, which names the palette.
  std::vector<std::string> notes;
  std::string text;
  Json::Object figures;
  std::optional<LoadedPalette> palette;  ///< Of a command.
};

struct RunOptions {
  Path output;  ///< What `-o` names, if anything.
  /// Called after each step, from any thread but never from two at once.
  std::function<void(std::size_t done, std::size_t total)> on_progress;
  bool list_files = false;  ///< Adds each of a batch's files to the figures.
  bool is_dry = false;      ///< Does everything but write.
};

/// Plans a command and checks the plan, then makes and writes its steps in parallel. A step that
/// fails stops no other.
Outcome run(const std::function<Plan(const PlanContext&)>& plan_job,
            const RunOptions& options = {});

}  // namespace palkiln
