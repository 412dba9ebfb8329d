#pragma once

#include <cstdint>
#include <optional>

#include "palkiln/values.h"

// The colours that artists paint where a picture has holes.

namespace palkiln {

constexpr bool is_key_pink(Srgb8 color) {
  return color.r >= 224 && color.g <= 48 && color.b >= 192;
}
constexpr bool is_key_cyan(Srgb8 color) {
  return color.r <= 48 && color.g >= 224 && color.b >= 224;
}

/// True of a colour so loud that nobody would give it to a transparent entry by chance.
constexpr bool is_plainly_a_key(Srgb8 color) { return is_key_pink(color) || is_key_cyan(color); }

/// The entry that most looks as if it were meant for holes: the last pink, or else the last cyan.
inline std::optional<std::uint8_t> likely_key(const Palette& palette) {
  for (const auto is_key : {is_key_pink, is_key_cyan}) {
    for (int index = palette.size(); index-- > 0;) {
      if (is_key(palette[index])) return index;
    }
  }
  return std::nullopt;
}

}  // namespace palkiln
