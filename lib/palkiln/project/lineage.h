#pragma once

#include "palkiln/project/lock_store.h"

namespace palkiln {

/// Works out, for each state that a palette has had, where that state's entries are in the present
/// state. It follows the lock's edits, forward and backward. For a state that no edits connect to
/// the present, it infers an edit and adds that to the lock. Not thread-safe.
class Lineage {
 public:
  struct Context {
    std::vector<std::string> map;  ///< The values of `--map`, as in Answers.
    std::string command;  ///< The command line that a question tells the user to add a `--map` to.
    std::set<std::string> other_files;  ///< The files of the project's other palettes.
    LockStore* store = nullptr;         ///< If given, it is asked for edits that settle a doubt.
    bool is_edit_known = false;         ///< The edit to the present state is in the lock already.
    /// If given, receives each value of `map` that applies to an edit.
    std::set<std::string>* used_answers = nullptr;
  };

  /// Throws Error if a `--map` names a ramp or an entry that its edit's states lack.
  Lineage(Lock& lock, const PaletteState& present, Context context);

  const std::string& present() const { return present_; }
  /// The palette's states that were built last, apart from the present state. If there are any, the
  /// palette has been edited since the last build.
  const std::vector<std::string>& predecessors() const { return predecessors_; }
  /// The ids of all the palette's states: the present state, and then the others from the newest.
  const std::vector<std::string>& states() const { return order_; }
  /// True of this palette's states, and of ids that the lock lacks. False of another palette's.
  bool may_be_own_state(const std::string& id) const;

  /// A state's palette, and where its entries are now. Null if the palette has no such state.
  const EarlierPalette* find(const std::string& id) const;
  /// Adds a state that the lock lacked. `map` says where that state's entries are now.
  const EarlierPalette& adopt(const PaletteState& state, EntryMap map);

  /// Adds the fact that the present state was built. `saw_all` says that the build read every
  /// source, so that a source which turns up later cannot have been made for the predecessors.
  void note_build(bool saw_all);

 private:
  // For each state, by id: where its entries are in one goal state.
  using Routes = std::map<std::string, EntryMap>;

  const Palette& palette_of(const std::string& id) const { return lock_.states.at(id).palette; }
  void find_own_files();
  Routes routes_to(const std::string& goal) const;
  EntryMap infer_edit_from(const std::string& id) const;
  void infer_missing_edits(const std::vector<std::string>& ids);
  void find_returned_entries();
  bool apply_map_answers(const std::string& from, const std::string& to, EntryMap& map) const;
  void record_map_answers();
  void write_questions(const std::string& from, const std::string& to, EntryMap& map) const;

  Lock& lock_;
  std::string present_;
  Context context_;
  std::set<std::string> files_;  // The names that the palette has had.
  std::vector<std::string> predecessors_, order_;
  // The states from which the latest edit started. A `--map` without "EDIT=" is about that edit.
  std::vector<std::string> before_last_edit_;
  Routes routes_;
  std::map<std::string, EarlierPalette> found_;
};

}  // namespace palkiln
