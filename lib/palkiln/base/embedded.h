#pragma once

#include <string_view>

#include "palkiln/base/bytes.h"

namespace palkiln {

/// A file that the build put into the library, by its path in the source tree; empty if it did not.
ByteView embedded_file(std::string_view path);

}  // namespace palkiln
