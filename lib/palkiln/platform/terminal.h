#pragma once

#include <cstdio>
#include <optional>

namespace palkiln {

/// The width in characters, or nothing if `stream` is no terminal that can redraw a line.
std::optional<int> terminal_width(std::FILE* stream);

/// True on a terminal, unless NO_COLOR is set.
bool wants_color(std::FILE* stream);

}  // namespace palkiln
