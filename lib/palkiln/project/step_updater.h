#pragma once

#include "palkiln/plan/ledger.h"
#include "palkiln/project/build_log.h"
#include "palkiln/project/output_guard.h"

namespace palkiln {

/// Brings the steps of one table up to date. Thread-safe.
class StepUpdater {
 public:
  /// What all the tables of a build share.
  struct Build {
    const Project& project;
    const BuildOptions& options;
    BuildCache& cache;
    Ledger& ledger;
    const OutputGuard& guard;
  };

  StepUpdater(const Build& build, std::size_t table, const Plan& plan);

  /// Learns all that a step will write, making it if need be, and writes nothing. Throws Conflict
  /// if `update` would.
  void rehearse(const Step& step) const;

  /// Makes and writes a step if it is stale. Records of the files that it no longer makes are added
  /// to `strays`. Throws Error.
  void update(const Step& step, BuildEvent& event, std::vector<std::string>& strays) const;

 private:
  BuildCache::Record record_of(const Step& step, std::span<const Path> also_read = {}) const;
  Product make_unless_hopeless(const Step& step, const BuildCache::Record& record) const;
  std::string why_stale(const std::optional<BuildCache::Record>& old,
                        const BuildCache::Record& now) const;
  void claim_outputs(const Step& step, const BuildCache::Record& record) const;
  void remake(const Step& step, const std::optional<BuildCache::Record>& old,
              BuildCache::Record record, BuildEvent& event, std::vector<std::string>& strays) const;
  void write(const Step& step, const std::vector<OutputFile>& files, BuildEvent& event) const;

  Build build_;
  Ledger::Table table_;
  BuildCache::Record recipe_;
};

}  // namespace palkiln
