#pragma once

#include <string_view>

namespace palkiln {

/// The release, as "1.2.3".
std::string_view version();

}  // namespace palkiln
