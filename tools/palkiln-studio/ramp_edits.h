// What the page can do to a palette.
#pragma once

#include <map>
#include <string>

#include "draft.h"
#include "palkiln/base/json.h"

namespace palkiln {

/// How many pixels of the art use each ramp, by the ramp's id. A ramp that has not been counted is
/// absent.
using Usage = std::map<std::string, std::uint64_t>;

/// The draft's ramps, as JSON for the page. The palette is read through the thread's FileSource,
/// which must hold the draft's files.
Json describe_ramps(const Draft& draft);

/// Does what `edit["do"]` says to the palette, and returns what the user should be told, if
/// anything. Throws Error, and may then have changed `draft`.
std::string edit_palette(Draft& draft, const Json& edit, const Usage& usage);

}  // namespace palkiln
