#pragma once

#include <cstdio>
#include <optional>
#include <string_view>

namespace palkiln {

/// The width in characters, or nothing if `stream` is no terminal that can redraw a line.
std::optional<int> terminal_width(std::FILE* stream);

/// Writes UTF-8 text, which a terminal shows as such, and which any other stream gets byte for
/// byte.
void print_text(std::FILE* stream, std::string_view text);

/// True on a terminal, unless NO_COLOR is set.
bool wants_color(std::FILE* stream);

}  // namespace palkiln
