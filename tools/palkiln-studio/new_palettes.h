// Edits that give a draft a whole new palette. Each returns what the user should be told, and
// throws Error.
#pragma once

#include "draft.h"

namespace palkiln {

/// Turns the draft's palette into a palette of ramps, under a new file name. The old file stays as
/// it is.
std::string start_ramps_file(Draft& draft, const LoadedPalette& loaded);

/// Makes `bytes` the project's palette, to be saved beside the project file as `name`. The name
/// gets a number if another file has it.
std::string adopt_palette(Draft& draft, const Path& name, Bytes bytes);

/// Gives the draft the palette that `palette fit` makes for the project's pictures.
std::string fit_palette(Draft& draft);

/// Has `palette tune` fill the free entries of a palette of ramps.
std::string fill_spare_entries(Draft& draft);

}  // namespace palkiln
