#pragma once

#include <string>

#include "palkiln/base/bytes.h"

namespace palkiln {

/// `bytes` in `encoding`, which is "UTF-16LE" or "UTF-16BE", as UTF-8. Throws Error if they are not
/// valid.
std::string to_utf8(ByteView bytes, const char* encoding);

}  // namespace palkiln
