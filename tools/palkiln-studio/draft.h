#pragma once

#include "palkiln/platform/file_source.h"
#include "palkiln/project/answers.h"
#include "palkiln/project/project.h"
#include "ramp_ids.h"

namespace palkiln {

/// The two files that the user edits. Each edit is made in their text, so that comments and order
/// stay, and what is shown comes from the very bytes that a build would read.
struct Draft {
  Path file;  ///< The project file, which need not exist yet.
  Bytes project;
  Path palette_file;  ///< The palette's file, or the name of a built-in palette.
  /// The bytes of `palette_file`. Empty for a built-in palette, and for a file as large as a WAD.
  Bytes palette;
  RampLayout layout;
  /// The ramps that the settings in `project` were written for. It is set once the user has edited
  /// the project; until then, the lock says which state each setting is for.
  std::optional<RampLayout> project_is_for;
  /// While there is no project file: the lock that the saves so far would have written.
  Bytes lock;
  std::string colormap;  ///< The id of the [[colormap]] that is on show; empty for the first.

  bool has_palette_of(const Draft& other) const {
    return palette_file == other.palette_file && palette == other.palette;
  }
};

/// A draft with all that follows from it: the project and the recipes renumbered, as by a build.
struct SettledDraft {
  Draft draft;
  std::vector<OutputFile> recipes;
  /// The draft's files and the recipes, to be read in place of the versions on disk.
  std::shared_ptr<const UnsavedFiles> files;
  Answers answers;  ///< What a planner must be told of the edit.
};

/// The bytes of a palette's file, for Draft::palette. Empty if the file is missing or too large.
Bytes palette_bytes(const Path& file);

/// Reads from disk the palette that `draft.project` names. If the project's text is broken, it
/// reads `draft.palette_file` again.
void read_saved_palette(Draft& draft);

/// The draft's palette, without the settings that name its ramps, as those may be stale.
LoadedPalette palette_of(const Draft& draft);

/// Renumbers the settings of the project and its recipes for the draft's palette, in memory.
/// `saved` is the draft before the edits. Throws Error if a setting cannot follow the edits.
SettledDraft settle(const Draft& draft, const Draft& saved, std::shared_ptr<GitHistory> git);

/// Throws Error if a saved setting is stale although the palette has not changed since the last
/// build. Someone must have typed or restored that setting, and only they know which entries they
/// meant.
void check_saved_settings(const Draft& saved, std::shared_ptr<GitHistory> git);

/// The lock, with the facts that the draft adds.
OutputFile settled_lock(const SettledDraft& settled);

/// The draft's project, with a [[colormap]] if it has none. Errors name the file.
Project project_of(const Draft& draft);

/// True if `table` uses the palette that the studio edits.
bool uses_draft_palette(const ProjectTable& table, const Draft& draft);
/// The [[colormap]] that is on show: the one that `draft.colormap` names, or else the first for the
/// draft's palette. Null if that palette has no colormap.
const ProjectTable* find_colormap(const Project& project, const Draft& draft);
/// Adds a [[colormap]] for the draft's palette, unless there is one.
void ensure_colormap(Draft& draft);

/// The id by which the page refers to a table. It is made from the table's kind and output, which
/// no edit in the studio changes.
std::string id_of(const ProjectTable& table, const Project& project);

/// The table's main output, as a path from the project's folder.
std::string output_of(const ProjectTable& table, const Project& project);

/// NAME.toml in `folder`, with a number if that is taken.
Path unused_name(const Path& folder, const std::string& name);

}  // namespace palkiln
