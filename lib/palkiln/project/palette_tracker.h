#pragma once

#include <memory>
#include <mutex>
#include <set>

#include "palkiln/project/build_cache.h"
#include "palkiln/project/lock_file.h"
#include "palkiln/project/project.h"

namespace palkiln {

/// A setting whose bare indices have come to mean other entries.
struct StaleIndices {
  BareIndices indices;
  std::string text;  ///< What it should say now; empty if nothing can.
  Failure complaint;
};

/// Follows a project's palettes from one build to the next, by its lock file.
class PaletteTracker {
 public:
  struct Options {
    std::vector<RampPair> map;  ///< Overrules what an edit seems to have done.
    /// True of a file that the project makes, and which so always has the present palette.
    std::function<bool(const Path&)> is_output;
  };

  /// Throws Error if the lock file is damaged.
  PaletteTracker(const Project& project, BuildCache& cache, Options options = {});

  /// For a PlanContext: gives a table's palette its history. If `is_lit`, the palette also gets the
  /// fullbrights of the project's colormaps, so that no ordinary pixel is matched to one.
  decltype(PlanContext::in_project) hook_for(const BoundJob& job, bool is_lit);

  /// The settings of `table` and of its recipes that are stale, unless they were given before. With
  /// `accepts`, they are all taken to be right as they stand.
  std::vector<StaleIndices> find_stale(const ProjectTable& table, bool accepts);

  /// Changes whenever the lock has said something new, so that steps are made again.
  const std::string& epoch() const { return epoch_; }

  /// For each palette that was edited since the last build, a phrase that says how.
  const std::vector<std::string>& edits() const { return edits_; }

  const Path& file() const { return file_; }
  const Warnings& warnings() const { return warnings_; }

  /// Writes the lock, if it has changed. `saw_all` says that every source was read, so that the
  /// states which none has can go.
  void save(bool saw_all, bool has_failures);

 private:
  struct Tracked {
    std::shared_ptr<PaletteHistory> history;  // Its earlier states are the lock's, in that order.
    bool was_edited = false, has_doubts = false, has_read_map = false;
    std::string unpinned_state;  // Of what has no pin, while 1.1's history is taken over.
  };

  std::string name_of(const PaletteOptions& options) const;
  std::string key_of(const BareIndices& indices) const;
  void take_over_cached_history();
  void adopt_renamed_palette(const std::string& name);
  void overrule(EntryMap& edit, const Palette& now) const;
  void overrule_last_edit(LockedPalette& locked) const;
  Tracked& track(const std::string& name, Palette palette);
  const EarlierPalette* earlier_state(const std::string& name, const std::string& id) const;
  const EarlierPalette* state_of_file(const std::string& name, const Path& path,
                                      bool is_likely_older);
  std::string state_of(const std::string& name, const BareIndices& indices) const;
  IndexSet colormap_fullbrights(const std::string& name);

  const Project& project_;
  BuildCache& cache_;
  Options options_;
  Path file_, cached_history_;
  Bytes saved_;
  std::string epoch_;
  Lock lock_;
  std::map<std::string, Tracked> tracked_;
  std::set<std::string> names_in_use_, checked_;
  std::map<const ProjectTable*, std::vector<BareIndices>> bare_indices_;
  std::map<std::string, std::string> texts_;  // Of all those, by where they stand.
  std::map<std::string, std::map<std::string, Pin>>
      first_numbers_;  // As the lock had them, by palette.
  std::map<std::string, IndexSet> fullbrights_;
  std::map<std::string, std::string> stray_states_;  // By the name of a range.
  std::vector<std::string> edits_;
  Warnings warnings_;
  std::mutex mutex_;
};

}  // namespace palkiln
