#pragma once

#include "palkiln/atlas/sheet.h"
#include "palkiln/base/bytes.h"
#include "palkiln/base/path.h"

namespace palkiln {

/// Throws UsageError unless `path` ends in .svg, .csv or .h.
void check_listing_path(const Path& path);

/// The layout, in the form that `path` asks for.
Bytes encode_listing(const Sheet& sheet, const Path& path);

}  // namespace palkiln
