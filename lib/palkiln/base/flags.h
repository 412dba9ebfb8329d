#pragma once

// Messages are written with the flags of the command line. A project and the library's interface
// pass them through here, to name their own settings and fields.

#include <functional>
#include <string>
#include <string_view>

namespace palkiln {

/// What stands in a message in place of a flag.
struct Respelling {
  std::string text;        ///< Empty to leave the flag as it is.
  bool has_value = false;  ///< It stands for the word after the flag too.
};

/// `text`, with each flag as `spell` gives it. That gets the flag's long name without its dashes,
/// and the word after it. Whatever stands between quotes or backticks stays as it is.
std::string respell_flags(
    std::string_view text,
    const std::function<Respelling(std::string_view name, std::string_view next)>& spell);

}  // namespace palkiln
