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
  std::string id;  ///< A hash of `file` and `palette`.
};

// Where facts about one thing disagree, the highest `rank` counts. A new fact ranks one above the
// highest that its writer knew, so two that were written on different branches can tie.

/// "That edit led from one state to another."
struct EditFact {
  std::string from, to;
  int rank = 0;
  std::string places;  ///< Where the entries went, as `spell_places` writes it.
  std::string doubts;  ///< The moves that are in doubt, as OLD:NEW pairs like those of `--map`.

  auto operator<=>(const EditFact&) const = default;
};

/// "A build used this state." The build also read every source, if `after` lists any states, so
/// that no source without a fact is still for one of those states.
struct BuildFact {
  std::string state;
  int number = 0;  ///< One above the highest number that the lock had at the time.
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
  /// For a file, the range from its lowest index to its highest. For a setting, its
  /// `EntrySetting::place`.
  std::string detail;
  std::string original;  ///< The text that a setting had in `state`, if it has been renumbered.

  auto operator<=>(const SourceFact&) const = default;
};

/// The `detail` of a setting whose fact comes from an older form of the lock.
inline constexpr const char* kUnknownPlace = "-";

/// Those of `facts` that have this content.
std::vector<SourceFact> facts_about(const std::set<SourceFact>& facts, const std::string& content);

/// The rank that a new fact about `file` needs, to outrank all that `facts` say about that file.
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

  /// The lock's copy of `state`, or else a state with the same file, colours and ramps, which may
  /// differ in its key and its fullbrights. Null if there is neither.
  const PaletteState* find_twin(const PaletteState& state) const;

  /// Adds an edit that outranks any other between these two states, unless the same edit already
  /// does.
  void add_edit(const std::string& from, const std::string& to, const EntryMap& map);
  EntryMap map_of(const EditFact& edit) const;

  /// The states that were built last, the newest first: one, or after a merge one from each side.
  std::vector<std::string> last_built() const;
};

Bytes encode_lock(const Lock& lock);

/// Reads a lock of version 1 or 2, and both sides of any merge conflict in it. Errors give the
/// line.
Lock decode_lock(ByteView bytes);

bool has_lines_of_version_1(std::string_view text);

/// Reads the lines that are facts, and passes over all others.
Lock gather_facts(std::string_view text);

/// Reads a lock of version 1 as facts. `is_whole` is false for one side of a merge conflict, whose
/// edits are left out because they may lead to the other side's palette.
Lock upgrade_lock(ByteView bytes, bool is_whole);

/// The files that stray lines of version 1 name. Each has its old state's id, which no lock knows.
std::vector<SourceFact> stray_files_of_version_1(std::string_view lines);

/// The history that release 1.1 kept in `.palkiln/`, as far as it can be read. `ranges` gives the
/// text of each of the `[ranges]` in the file `project`.
Lock upgrade_cached_history(ByteView bytes, const std::string& project,
                            const std::map<std::string, std::string>& ranges);

}  // namespace palkiln
