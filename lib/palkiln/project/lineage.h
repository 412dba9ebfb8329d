#pragma once

#include "palkiln/project/lock_store.h"

namespace palkiln {

/// Leads each state that a palette has had to its present one, along the lock's edits, forward and
/// backward. Where no edit leads on, it infers one and adds it to the lock. Not thread-safe.
class Lineage {
 public:
  struct Context {
    std::vector<std::string> map;       ///< As in Answers.
    std::string command;                ///< What a question's advice starts with.
    std::set<std::string> other_files;  ///< Of the project's other palettes.
    LockStore* store = nullptr;         ///< If given, it is asked for edits that settle a doubt.
    bool is_edit_known = false;         ///< The edit to the present state is in the lock already.
    std::set<std::string>* used_answers = nullptr;  ///< Gets each `map` that speaks of an edit.
  };

  /// Throws Error if a `map` names what its edit's palettes lack.
  Lineage(Lock& lock, const PaletteState& present, Context context);

  const std::string& present() const { return present_; }
  /// The other states that were built last. If there are any, the palette has just been edited.
  const std::vector<std::string>& predecessors() const { return predecessors_; }
  /// All its states: the present one, and then the others from the newest.
  const std::vector<std::string>& states() const { return order_; }
  /// False of a state that the lock has for another palette.
  bool may_be_own_state(const std::string& id) const;

  /// Null if it has no such state.
  const EarlierPalette* find(const std::string& id) const;
  /// Takes in a state that the lock lacked, with where its entries are now.
  const EarlierPalette& adopt(const PaletteState& state, EntryMap map);

  /// Adds the fact that the present state was built. If the build `saw_all` sources, one that turns
  /// up later is not taken to be from the time of the predecessors.
  void note_build(bool saw_all);

 private:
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
  std::vector<std::string> before_last_edit_;  // The states that a plain `--map` speaks of.
  Routes routes_;
  std::map<std::string, EarlierPalette> found_;
};

}  // namespace palkiln
