#pragma once

#include <cstdint>
#include <optional>

#include "palkiln/color/srgb.h"
#include "palkiln/palette/key_colors.h"
#include "palkiln/values.h"

namespace palkiln {

/// Which pixels of a true-colour picture are holes.
struct Keying {
  std::uint8_t alpha_threshold = 128;  ///< Alpha below this.
  std::optional<Srgb8> color;          ///< Exactly this colour.

  bool is_hole(Rgba8 pixel) const { return pixel.a < alpha_threshold || pixel.rgb() == color; }
};

/// The usual rule: a hole is alpha below the threshold. In a picture without alpha it is also the
/// colour of the palette's transparent entry, if that is plainly a key.
inline Keying keying_for(const Palette& palette, int alpha_threshold, bool has_alpha) {
  Keying keying{static_cast<std::uint8_t>(alpha_threshold)};
  if (!has_alpha && palette.transparent && is_plainly_a_key(palette[*palette.transparent]))
    keying.color = palette[*palette.transparent];
  return keying;
}

}  // namespace palkiln
