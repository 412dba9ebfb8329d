#pragma once

#include <string>

#include "palkiln/base/bytes.h"
#include "palkiln/base/path.h"

namespace palkiln {

/// If `bytes` are in a format that we know and do not read: what it is, and what to do. Else empty.
std::string why_unread(ByteView bytes, const Path& path);

/// Like the function above, but by the extension alone, which is known only for paint programs' own
/// files.
std::string why_unread(const Path& path);

}  // namespace palkiln
