#pragma once

#include <string>
#include <string_view>

namespace palkiln {

/// `text` as a file name that every system allows. "%" and two hex digits stand for a character
/// that Windows forbids, for any in `also`, and for the first letter of a device's name such as
/// CON.
std::string escape_file_name(std::string_view text, std::string_view also = {});

std::string unescape_file_name(std::string_view name);

}  // namespace palkiln
