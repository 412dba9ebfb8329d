#pragma once

#include "palkiln/plan/ledger.h"
#include "palkiln/project/build_cache.h"
#include "palkiln/project/build_log.h"

namespace palkiln {

/// Brings the steps of one plan up to date. Thread-safe.
class StepUpdater {
 public:
  /// What all the tables of a build share.
  struct Build {
    const BuildOptions& options;
    BuildCache& cache;
    Ledger& ledger;
    const std::string& epoch;  ///< See LockStore::epoch.
  };

  /// `planned_at` is when planning began, which may have read some of the inputs.
  StepUpdater(const Build& build, Ledger::Owner owner, const Plan& plan,
              std::chrono::system_clock::time_point planned_at);

  /// Makes and writes a step if it is stale.
  BuildEvent update(const Step& step) const;
  /// True if `update` would have nothing to do.
  bool is_fresh(const Step& step) const;

 private:
  using Record = BuildCache::Record;

  void add_inputs(std::span<const Path> inputs, Record& record) const;
  Record present_record(const Step& step, const std::optional<Record>& old) const;
  std::string why_stale(const std::optional<Record>& old, const Record& now) const;
  Product make_unless_failed_before(const Step& step, const Record& record) const;
  bool was_saved_meanwhile(const std::string& name, const std::string& hash) const;
  void remake(const Step& step, Record record, BuildEvent& event) const;

  Build build_;
  Ledger::Owner owner_;
  Record common_;  // What the records of all the plan's steps share.
  std::chrono::system_clock::time_point planned_at_;
};

}  // namespace palkiln
