#pragma once

#include <string>

#include "palkiln/base/bytes.h"

namespace palkiln {

/// `bytes` in `encoding`, by iconv's name for it, as UTF-8. Throws Error if they are not valid.
std::string to_utf8(ByteView bytes, const char* encoding);

}  // namespace palkiln
