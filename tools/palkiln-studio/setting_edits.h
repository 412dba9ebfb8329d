// What the page can do to the project file.
#pragma once

#include "draft.h"
#include "palkiln/base/json.h"

namespace palkiln {

/// JSON for the page: the colormaps of the draft's palette, and the options of the one on show. The
/// thread's FileSource must hold the draft's files.
Json describe_colormap(const Draft& draft);

/// The settings with which `table` converts a picture that fits `rules`, which are positions in
/// `table.rules`. The JSON has a text for each setting that the page offers and the table takes.
Json describe_picture_settings(const ProjectTable& table, std::span<const std::size_t> rules);

/// Sets the setting `edit["name"]` to `edit["value"]`. A setting for pictures, such as `dither`, is
/// set for each of `edit["targets"]`: a "table", and the "rules" that fit the picture. Returns what
/// the user should be told. Throws Error.
std::string edit_setting(Draft& draft, const Json& edit);

/// Sets `name` to the value `toml` for all the tables that use the draft's palette, or removes the
/// setting if `toml` is empty.
void set_for_palette(Draft& draft, const std::string& name, const std::string& toml);

/// Has the project name `file` wherever it named the draft's palette.
void rename_palette(Draft& draft, const Path& file);

}  // namespace palkiln
