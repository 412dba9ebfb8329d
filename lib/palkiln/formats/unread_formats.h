#pragma once

#include <string>

#include "palkiln/base/bytes.h"
#include "palkiln/base/path.h"

namespace palkiln {

/// If `bytes` are in a format that we know and do not read: what it is, and what to do. Else empty.
std::string why_unread(ByteView bytes, const Path& path);

/// The same for a painting program's own file, by its name alone.
std::string why_unread(const Path& path);

}  // namespace palkiln
