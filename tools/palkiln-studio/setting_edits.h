// What the page can do to the project file.
#pragma once

#include "draft.h"
#include "palkiln/base/json.h"

namespace palkiln {

/// The project's colormaps, and the options of the one on show. It reads the present files.
Json describe_colormap(const Draft& draft);

/// How the pictures of `table` that fit its `rules`, by their positions, are converted: a text for
/// each setting that the page offers and the table has.
Json describe_picture_settings(const ProjectTable& table, std::span<const std::size_t> rules);

/// Gives the setting `edit["name"]` the `edit["value"]`. A setting of pictures is for each of
/// `edit["targets"]`, which has a "table" and its "rules". Returns what the user should be told.
/// Throws Error.
std::string edit_setting(Draft& draft, const Json& edit);

/// Gives all the tables of the draft's palette a setting, or takes it out if `toml` is empty.
void set_for_palette(Draft& draft, const std::string& name, const std::string& toml);

/// Has the project name `file` wherever it named the draft's palette.
void rename_palette(Draft& draft, const Path& file);

}  // namespace palkiln
