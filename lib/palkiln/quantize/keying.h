#pragma once

#include <cstdint>
#include <optional>

#include "palkiln/color/srgb.h"
#include "palkiln/palette/palette.h"

namespace palkiln {

/// Which pixels of a true-colour picture are holes.
struct Keying {
  std::uint8_t alpha_threshold = 128;  ///< Alpha below this.
  std::optional<Srgb8> color;          ///< Exactly this colour.

  bool is_hole(Rgba8 pixel) const { return pixel.a < alpha_threshold || pixel.rgb() == color; }
};

/// The usual rule: a hole is alpha below the threshold. In a picture without alpha it is also
/// ff00ff, if that is the colour of the palette's transparent entry.
inline Keying keying_for(const Palette& palette, int alpha_threshold, bool has_alpha) {
  const bool is_pink =
      !has_alpha && palette.transparent && palette[*palette.transparent] == kKeyPink;
  return {static_cast<std::uint8_t>(alpha_threshold),
          is_pink ? std::optional(kKeyPink) : std::nullopt};
}

}  // namespace palkiln
