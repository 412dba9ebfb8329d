#pragma once

#include <string>

#include "palkiln/base/json.h"
#include "palkiln/formats/toml_text.h"
#include "palkiln/project/project.h"
#include "palkiln/sources/palette_source.h"

namespace palkiln {

/// The two files that the studio edits. Each edit is made in their text, so that comments and order
/// stay, and what is shown comes from the very bytes that a build would read.
struct Draft {
  Path file;  ///< The project's, which need not exist yet.
  Bytes project;
  Path palette_file;  ///< Or the name of a built-in palette.
  Bytes palette;      ///< Empty for a built-in one, and for a file as large as a game's WAD.

  bool has_palette_of(const Draft& other) const {
    return palette_file == other.palette_file && palette == other.palette;
  }
  bool operator==(const Draft&) const = default;
};

/// `draft`, with the palette that its project names as that is on disk. While the project is
/// broken, it is the one that was named before.
Draft with_saved_palette(Draft draft);

/// The project as it would be once the draft is saved, with a [[colormap]] if it has none. Errors
/// name the file.
Project project_of(const Draft& draft);

/// True if `table` uses the palette that the studio edits.
bool is_on_show(const ProjectTable& table, const Draft& draft);
/// The first [[colormap]] of that palette; null if there is none.
const ProjectTable* find_colormap(const Project& project, const Draft& draft);

/// The palette as the project's colormap has it.
LoadedPalette palette_of(const Draft& draft);

/// Adds a [[colormap]] for the draft's palette, unless there is one.
void ensure_colormap(Draft& draft);

/// NAME.toml in `folder`, with a number if that is taken.
Path unused_name(const Path& folder, const std::string& name);

}  // namespace palkiln
