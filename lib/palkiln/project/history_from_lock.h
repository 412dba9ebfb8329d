#pragma once

#include <mutex>

#include "palkiln/project/lineage.h"

namespace palkiln {

/// A setting that an edit of the palette has left naming the wrong entries, or may have.
struct StaleSetting {
  EntrySetting setting;
  std::string text;  ///< What it should say now; empty if only the user can tell.
  Failure complaint;
};

/// Tells which state of one palette each source of a project was made for. A source is a file of
/// bare indices, or a setting that names entries.
///
/// A fact in the lock settles the question. A source without a fact may be for any state that the
/// palette had at a time when the source could have been made. If those states give the source
/// different meanings, the user is asked. Thread-safe.
class HistoryFromLock : public PaletteHistory {
 public:
  /// What the palettes of a project share.
  struct Shared {
    Path project_file;
    LockStore& store;
    BuildCache& cache;
    const Answers& answers;
    /// The `palkiln build` command line with the answers so far, to quote in advice.
    std::string command;
    /// True of a file that the build writes, and that is therefore for the present state. The
    /// function is empty for a command that is not a build.
    std::function<bool(const Path&)> is_output;
    /// The `place` of every entry setting, by the name of its file.
    std::map<std::string, std::set<std::string>> places;
    std::mutex mutex;
    Lock learned;  ///< Facts about sources, which count from the next build on.
    /// The sources that were taken to be for the present state.
    std::set<std::string> assumed_present;
    /// Each `--map` and `--made-for` that has applied to an edit or a source.
    std::set<std::string> used_answers;
    /// Whether an answer has kept a stale setting as it stands, and whether the user may have been
    /// asked a question.
    bool has_kept_a_setting = false, has_asked = false;
  };

  /// `load` reads the palette through the thread's FileSource, which may hold a version from git.
  /// `other_files` are the project's other palettes.
  HistoryFromLock(Shared& shared, Path palette_file, std::function<PaletteState()> load,
                  const PaletteState& present, std::set<std::string> other_files);

  const Palette& palette() const { return lineage_->find(present())->palette; }
  Lineage& lineage() const { return *lineage_; }

  const EarlierPalette* state_of_file(const Path& file, const IndexSet& used,
                                      const Fits& fits) const override;
  IndexSet ramp_named(std::string_view name) const override;
  bool once_had(Srgb8 color) const override { return colors_.contains(color); }
  /// Returns nothing if `setting` still names the right entries.
  std::optional<StaleSetting> check(const EntrySetting& setting, const PresentNames& names) const;

 private:
  using Facts = std::vector<SourceFact>;
  using Ids = std::vector<std::string>;
  class SettingCheck;

  const EarlierPalette* find_state(const Fits& fits) const override;
  EarlierPalette discover(EarlierPalette state) const override;

  const std::string& present() const { return lineage_->present(); }
  const EarlierPalette* state(const std::string& id) const;
  const EarlierPalette* noting_doubts(const EarlierPalette& state) const;
  Ids states_that_fit(const Fits& fits) const;
  Facts look_up(const std::function<Facts(const Lock&)>& select) const;
  Ids states_of_other_palettes(const Facts& facts) const;
  Ids states_in_commit(const std::string& commit) const;
  Ids recent_states(const Path& file, int line) const;
  std::string answered_state(const std::string& file, int line, const Ids& choices) const;
  std::string advice_for(const std::string& id, const std::string& source) const;

  Shared& shared_;
  Lock& lock_ = shared_.store.facts();
  Path palette_file_;  // A state's own name for it may also have the number of a palette in it.
  std::function<PaletteState()> load_;
  std::set<std::string> other_files_;
  std::string state_of_new_sources_;  // The state for which a new source is made.
  mutable std::optional<Lineage> lineage_;
  // The lock with all that LockStore::recall finds, and its lineage. Both are made on first need.
  mutable Lock wider_lock_;
  mutable std::optional<Lineage> wider_lineage_;
  std::set<Srgb8> colors_;
  std::map<std::string, Facts> versions_;  // What the lock has on each file, by name.
};

/// The `items` that pass `test`; or all the items, if none passes.
template <class Item, class Test>
std::vector<Item> preferring(std::vector<Item> items, Test test) {
  if (std::ranges::any_of(items, test)) std::erase_if(items, std::not_fn(test));
  return items;
}

}  // namespace palkiln
