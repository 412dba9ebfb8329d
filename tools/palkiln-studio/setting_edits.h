// What the page can do to a project file.
#pragma once

#include <string>

#include "draft.h"
#include "palkiln/base/json.h"

namespace palkiln {

/// The colormap's options with their present values, and the command that makes that table.
Json describe_colormap(const Draft& draft);

/// Sets one of those options, or the "dither" of a table of pictures, which is named by its id.
/// No path can be set. Throws Error, and may then have changed `draft`.
void edit_setting(Draft& draft, const Json& edit);

/// Makes the project name `file` wherever it named its palette.
void rename_palette(Draft& draft, const Path& file);

}  // namespace palkiln
