// What the page can do to a palette.
#pragma once

#include <map>
#include <string>

#include "draft.h"
#include "palkiln/base/json.h"

namespace palkiln {

/// How many pixels of the art each ramp has, by its id. One that was not counted is left out.
using Usage = std::map<std::string, std::uint64_t>;

/// The ramps as the page lays them out. It reads the palette from the present files.
Json describe_ramps(const Draft& draft);

/// Does what `edit["do"]` says to the palette, and returns what the user should be told, if
/// anything. Throws Error, and may then have changed `draft`.
std::string edit_palette(Draft& draft, const Json& edit, const Usage& usage);

}  // namespace palkiln
