#pragma once

#include <cstdint>
#include <optional>

#include "palkiln/color/srgb.h"

namespace palkiln {

/// Which pixels of a true-colour picture are holes.
struct Keying {
  std::uint8_t alpha_threshold = 128;  ///< Alpha below this.
  std::optional<Srgb8> color;          ///< Exactly this colour.

  bool is_hole(Rgba8 pixel) const { return pixel.a < alpha_threshold || pixel.rgb() == color; }
};

}  // namespace palkiln
