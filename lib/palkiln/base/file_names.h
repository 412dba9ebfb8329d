#pragma once

#include <string>
#include <string_view>

namespace palkiln {

/// `text` as a file name that every system allows. "%" and two hex digits stand for a character
/// that Windows forbids, for any in `also`, and for the first letter of a device's name such as
/// CON.
std::string escape_file_name(std::string_view text, std::string_view also = {});

std::string unescape_file_name(std::string_view name);

/// Orders names as people do: "walk2" before "walk10".
bool natural_less(std::string_view a, std::string_view b);

/// Matches one file name against `*`, `?` and `[...]`. Wildcards do not match a leading dot.
bool matches_wildcard(std::string_view pattern, std::string_view name);

}  // namespace palkiln
