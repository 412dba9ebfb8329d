#pragma once

#include <string>
#include <unordered_set>
#include <vector>

#include "palkiln/base/lists.h"
#include "palkiln/project/build.h"

namespace palkiln {

/// What became of a step, or of an output that the project no longer makes.
struct BuildEvent {
  enum class Kind { kFresh, kMade, kRemoved, kFailed };

  Kind kind = Kind::kFresh;
  std::string output;
  std::string reason;
  std::size_t files_written = 0;
  Warnings warnings;
  std::vector<Failure> errors;
};

/// Gathers a build's events into its outcome.
class BuildLog {
 public:
  explicit BuildLog(const BuildOptions& options) : options_(options) {}

  void note(BuildEvent event);

  // These two report a phrase or a failure only once, however many tables share it.
  void note_palette(const std::string& phrase);
  void note_failed_table(Failure failure);

  /// Starts another pass over the tables, which counts the up-to-date steps from zero again.
  void begin_pass() { fresh_ = 0; }
  void note_palette_edits(const std::vector<std::string>& edits);
  /// Merges errors that differ only in their file, as when one question is asked about many files.
  void gather_alike_errors();
  void warn(Warning warning);
  void say(std::string note) { outcome_.notes.push_back(std::move(note)); }

  bool has_failures() const { return outcome_.failed != 0; }
  BuildOutcome finish();

 private:
  std::string effect_on_art() const;

  const BuildOptions& options_;
  BuildOutcome outcome_;
  Json::Array made_, removed_;
  std::size_t files_written_ = 0, fresh_ = 0;
  std::vector<std::string> palettes_, edits_;
  // The messages so far, so that none is repeated.
  std::unordered_set<std::string> said_;
};

}  // namespace palkiln
