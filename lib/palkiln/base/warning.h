#pragma once

#include <bitset>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "palkiln/base/names.h"
#include "palkiln/values.h"

namespace palkiln {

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
inline Warnings about(std::string_view file, Warnings warnings) {
  for (Warning& warning : warnings) {
    if (warning.file.empty()) warning.file = file;
  }
  return warnings;
}

}  // namespace palkiln
