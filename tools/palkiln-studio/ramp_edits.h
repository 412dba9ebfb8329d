// What the page can do to a palette.
#pragma once

#include <array>
#include <string>

#include "draft.h"

namespace palkiln {

/// How many pixels of the art have each entry.
using Usage = std::array<std::uint64_t, kPaletteSize>;

/// The ramps as the page lays them out. Those of a plain palette are guessed.
Json describe_ramps(const Draft& draft);

/// Does what `edit["do"]` says to the palette, and returns what the user should be told, if
/// anything. Throws Error, and may then have changed `draft`.
std::string edit_palette(Draft& draft, const Json& edit, const Usage& usage);

}  // namespace palkiln
