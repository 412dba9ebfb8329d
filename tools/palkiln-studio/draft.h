#pragma once

#include "palkiln/platform/file_source.h"
#include "palkiln/project/answers.h"
#include "palkiln/project/project.h"
#include "ramp_ids.h"

namespace palkiln {

/// The two files that the user edits. Each edit is made in their text, so that comments and order
/// stay, and what is shown comes from the very bytes that a build would read.
struct Draft {
  Path file;  ///< The project's, which need not exist yet.
  Bytes project;
  Path palette_file;  ///< Or the name of a built-in palette.
  Bytes palette;      ///< Empty for a built-in one, and for a file as large as a game's WAD.
  RampLayout layout;
  /// Once the user has edited the project: the ramps as they were then, which its settings name.
  /// Until then the lock knows what they name.
  std::optional<RampLayout> project_is_for;
  Bytes lock;  ///< While there is no project, what the saves so far would have written as its lock.
  std::string colormap;  ///< The id of the [[colormap]] that is on show; empty for the first.

  bool has_palette_of(const Draft& other) const {
    return palette_file == other.palette_file && palette == other.palette;
  }
};

/// A draft with all that follows from it: the project and the recipes renumbered, as by a build.
struct SettledDraft {
  Draft draft;
  std::vector<OutputFile> recipes;
  std::shared_ptr<const UnsavedFiles> files;  ///< All of those, over the disk.
  Answers answers;                            ///< What a planner must be told of the edit.
};

/// What a Draft holds of this file.
Bytes palette_bytes(const Path& file);

/// Reads the palette that `draft.project` names. While that is broken, it reads the one named
/// before.
void read_saved_palette(Draft& draft);

/// The draft's palette, without the settings that name its ramps, as those may be stale.
LoadedPalette palette_of(const Draft& draft);

/// `saved` is what is on disk. Throws Error if a setting cannot follow the draft's edits.
SettledDraft settle(const Draft& draft, const Draft& saved, std::shared_ptr<GitHistory> git);

/// Throws Error if a saved setting is stale though the palette is as it was last built. Someone has
/// then typed it or brought it back, and only they know which entries they meant.
void check_saved_settings(const Draft& saved, std::shared_ptr<GitHistory> git);

/// The lock, with the facts that the draft adds.
OutputFile settled_lock(const SettledDraft& settled);

/// The draft's project, with a [[colormap]] if it has none. Errors name the file.
Project project_of(const Draft& draft);

/// True if `table` uses the palette that the studio edits.
bool uses_draft_palette(const ProjectTable& table, const Draft& draft);
/// The [[colormap]] of that palette that is on show; null if it has none.
const ProjectTable* find_colormap(const Project& project, const Draft& draft);
/// Adds a [[colormap]] for the draft's palette, unless there is one.
void ensure_colormap(Draft& draft);

/// What the page calls a table: its kind and its output, which no edit in the studio changes.
std::string id_of(const ProjectTable& table, const Project& project);

/// Its main output, from the project's folder.
std::string output_of(const ProjectTable& table, const Project& project);

/// NAME.toml in `folder`, with a number if that is taken.
Path unused_name(const Path& folder, const std::string& name);

}  // namespace palkiln
