#pragma once

#include <bitset>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "palkiln/base/names.h"

namespace palkiln {

/// Something that the user should know, though the work was done.
struct Warning {
  enum class Kind {
    kAssumed,     ///< A file left something open, and we had to guess.
    kLeftOut,     ///< Part of the input is not in the result.
    kChanged,     ///< Pixels or colours had to change to fit the output.
    kMismatch,    ///< Two files that belong together do not agree.
    kIdleOption,  ///< An option has no effect.
    kEngine,      ///< The game will not show the result as it is meant.
    kAdvice,      ///< Other options would give a better result.
    kSystem,      ///< A file that is no output, such as the cache, could not be written.
  };

  Kind kind = Kind::kAssumed;
  std::string text;
  std::string file;  ///< Empty if it is about no file, or until the code that opened one names it.

  // Set where indexed pixels lost their palette entries, so that a batch can add them up.
  std::bitset<256> lost_entries;
  std::uint64_t lost_pixels = 0;

  /// "FILE: text", as it is printed.
  std::string line() const { return file.empty() ? text : file + ": " + text; }

  bool operator==(const Warning&) const = default;
};

using WarningList = std::vector<Warning>;

inline constexpr auto kWarningKindNames = std::to_array<Named<Warning::Kind>>({
    {"assumed", Warning::Kind::kAssumed},
    {"left-out", Warning::Kind::kLeftOut},
    {"changed", Warning::Kind::kChanged},
    {"mismatch", Warning::Kind::kMismatch},
    {"idle-option", Warning::Kind::kIdleOption},
    {"engine", Warning::Kind::kEngine},
    {"advice", Warning::Kind::kAdvice},
    {"system", Warning::Kind::kSystem},
});

/// `warnings`, with `file` as the file of each that has none yet.
inline WarningList about(std::string_view file, WarningList warnings) {
  for (Warning& warning : warnings) {
    if (warning.file.empty()) warning.file = file;
  }
  return warnings;
}

}  // namespace palkiln
