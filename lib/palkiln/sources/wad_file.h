#pragma once

#include "palkiln/base/path.h"
#include "palkiln/formats/engines/wad.h"

namespace palkiln {

/// Reads a WAD's directory. Its lumps stay on disk until they are asked for.
WadReader open_wad(const Path& path);

}  // namespace palkiln
