// Edits that give a draft a whole new palette. Each returns what the user should be told, and
// throws Error.
#pragma once

#include "draft.h"

namespace palkiln {

/// Gives the draft its palette as ramps in a new file, and leaves the old file as it is.
std::string start_ramps_file(Draft& draft, const LoadedPalette& loaded);

/// Has the project take a palette's file, which will be saved beside it under `name`.
std::string adopt_palette(Draft& draft, const Path& name, Bytes bytes);

/// Gives the draft what `palette fit` makes of the project's pictures.
std::string fit_palette(Draft& draft);

/// Has `palette tune` fill the free entries of a palette of ramps.
std::string fill_spare_entries(Draft& draft);

}  // namespace palkiln
