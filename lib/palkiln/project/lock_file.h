// palkiln.lock as a value: a set of facts that stay true, so that the union of two locks is their
// merge. docs/formats.md describes the file.
#pragma once

#include <map>
#include <set>

#include "palkiln/analysis/entry_map.h"
#include "palkiln/base/bytes.h"

namespace palkiln {

/// "This was a state of the palette": its colours, ramps, key, fullbrights and spare entries.
struct PaletteState {
  PaletteState(std::string file_name, const Palette& whole);

  std::string file;
  Palette palette;
  std::string id;  ///< A hash of the two.
};

// Where facts about one thing disagree, the highest `rank` counts. A new fact ranks one above the
// highest that its writer knew, so two that were written on different branches can tie.

/// "That edit led from one state to another."
struct EditFact {
  std::string from, to;
  int rank = 0;
  std::string places;  ///< As `spell_places` gives them.
  std::string doubts;  ///< As `--map` takes them.

  auto operator<=>(const EditFact&) const = default;
};

/// "A build had this state, and saw every source that the states in `after` had left."
struct BuildFact {
  std::string state;
  int number = 0;  ///< One above that of any build that it knew of.
  std::vector<std::string> after;

  bool operator<(const BuildFact& other) const {
    return std::tie(state, number, after) < std::tie(other.state, other.number, other.after);
  }
};

/// "These bytes, or this setting's text, were made for that state."
struct SourceFact {
  std::string content;  ///< The start of a file's hash, or a setting's text.
  std::string file;
  int rank = 0;
  std::string state;
  /// Of a file: its lowest and highest index. Of a setting: where it stands in its file.
  std::string detail;
  std::string original;  ///< The text that a setting had in `state`, if it has been renumbered.

  auto operator<=>(const SourceFact&) const = default;
};

/// The `detail` of a setting whose fact comes from an older form of the lock.
inline constexpr const char* kUnknownPlace = "-";

/// Those of `facts` that have this content.
std::vector<SourceFact> facts_about(const std::set<SourceFact>& facts, const std::string& content);

/// The rank that puts a new fact about `file` above these.
int next_rank(std::span<const SourceFact> facts, const std::string& file);

struct Lock {
  std::map<std::string, PaletteState> states;  ///< By id.
  std::set<EditFact> edits;
  std::set<BuildFact> builds;
  std::set<SourceFact> files, settings;

  const PaletteState& add(const PaletteState& state) {
    return states.emplace(state.id, state).first->second;
  }

  /// Adds the states and the edits of `other`.
  void take_edits(const Lock& other);

  /// The state itself if it is known, or else one that differs only in its key and its fullbrights;
  /// null if there is none.
  const PaletteState* find_twin(const PaletteState& state) const;

  /// Adds an edit, above any other between those states.
  void add_edit(const std::string& from, const std::string& to, const EntryMap& map);
  EntryMap map_of(const EditFact& edit) const;

  /// The states that were built last, the newest first: one, or after a merge one from each side.
  std::vector<std::string> last_built() const;
};

Bytes encode_lock(const Lock& lock);

/// Reads either version, and both sides of any conflict. Errors give the line.
Lock decode_lock(ByteView bytes);

bool has_lines_of_version_1(std::string_view text);

/// Reads the lines that are facts, and passes over all others.
Lock gather_facts(std::string_view text);

/// A lock of version 1. Its edits are left out unless it `is_whole`, since after a merge they may
/// lead to the other side's palette.
Lock upgrade_lock(ByteView bytes, bool is_whole);

/// The history that release 1.1 kept in `.palkiln/`, as far as it can be read. `ranges` gives the
/// text of each of the `[ranges]` in the file `project`.
Lock upgrade_cached_history(ByteView bytes, const std::string& project,
                            const std::map<std::string, std::string>& ranges);

}  // namespace palkiln
