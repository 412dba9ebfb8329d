#pragma once

#include <chrono>
#include <string_view>

#include "palkiln/options/options.h"
#include "palkiln/plan/run.h"

namespace palkiln {

enum ExitStatus { kDone = 0, kFailed = 1, kBadUsage = 2 };

/// All that the program prints: results to standard output, everything else to standard error.
class Console {
 public:
  /// The options that every subcommand takes.
  OptionList options();

  /// Runs a job under a progress bar, and reports what came of it. `output` is its `-o`.
  int run(const std::function<Plan(const PlanContext&)>& plan, const Path& output, bool is_dry);
  /// Prints an outcome, and returns its exit status.
  int report(const Outcome& outcome);

  /// Reports what stopped a run, and returns `status`.
  int fail(std::string_view message, ExitStatus status);

  void show_progress(std::size_t done, std::size_t total);
  /// For a step that takes long. Unlike the bar, this also shows in a log.
  void show_activity(const std::string& what, std::size_t done, std::size_t total);

  void want_json() { json_ = true; }

 private:
  void print_line(std::string_view label, std::string_view color, std::string_view message);
  void clear_progress();
  void draw_bar(const std::string& caption, std::size_t done, std::size_t total);

  int jobs_ = 0;
  bool quiet_ = false;
  bool json_ = false;
  bool bar_is_shown_ = false;
  std::chrono::steady_clock::time_point last_drawn_;
};

}  // namespace palkiln
