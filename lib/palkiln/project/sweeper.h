#pragma once

#include <map>
#include <set>
#include <string>
#include <unordered_set>
#include <vector>

#include "palkiln/plan/ledger.h"
#include "palkiln/project/build_cache.h"
#include "palkiln/project/build_log.h"

namespace palkiln {

/// Removes what earlier builds made and the project no longer makes, unless someone has changed it.
///
/// Whether a file is still made is known only once the table that would make it has been planned.
/// Until then its record waits on that table, and it stays for good if the table fails.
class Sweeper {
 public:
  /// With `only_reports`, no file is removed.
  Sweeper(const Project& project, BuildCache& cache, Ledger& ledger, BuildLog& log,
          bool only_reports);

  /// A step of the project has this main output.
  void note_step(const Path& output) { steps_.insert(cache_.name_of(output)); }

  /// All the steps of a table have been noted.
  void note_planned(std::size_t table);

  /// Nobody can tell what this table would make, so what lies in its output stays.
  void note_failed(std::size_t table);

  /// Has a record looked at by the next sweep.
  void add(std::string record) { pending_.push_back(std::move(record)); }

  void sweep();

  /// The last sweep. Unless something failed, it also forgets the old hashes of files that other
  /// steps have taken over.
  void finish();

 private:
  enum class State { kWaiting, kPlanned, kFailed };

  void settle(const std::string& name);
  void keep_for(std::size_t table, const BuildCache::Record& record);
  void remove(const std::string& name, const BuildCache::Record& record);

  const Project& project_;
  BuildCache& cache_;
  Ledger& ledger_;
  BuildLog& log_;
  bool only_reports_;
  std::multimap<std::string, std::size_t, std::less<>>
      writers_;                  // Tables, by the place of their main output.
  std::set<std::string> named_;  // The places of all that tables read and write.
  std::vector<State> states_;
  std::vector<std::vector<std::string>> waiting_;  // Records, by table.
  std::unordered_set<std::string> steps_;
  std::vector<std::string> pending_, superseded_;
};

}  // namespace palkiln
