#pragma once

#include <array>
#include <cstdint>

#include "palkiln/image/collage.h"
#include "palkiln/values.h"

namespace palkiln {

/// For each grey, the entry of a ramp that shows it.
using RampInks = std::array<Ink, 256>;

/// Black is the darkest of `entries` and white the lightest, with the others spread evenly between.
/// Entries that cycle keep their order.
RampInks make_ramp(const Palette& palette, const IndexSet& entries);

/// Heights are integers, with this many steps to a pixel, so that what is flat is exactly flat.
inline constexpr int kHeightUnit = 32;

struct Texel {
  Ink ink;
  std::int16_t height = 0;
  bool glows = false;
  /// A burst's white-hot centre: it takes no ramp, and glows if the palette has fullbrights.
  bool is_hot = false;

  /// If set, `ink` is still a grey. It goes through the ramp last of all, so that no light or grime
  /// can push the texel out of the ramp's entries.
  const RampInks* ramp = nullptr;

  /// The texel's colour, after it has gone through `ramp`.
  Ink shown() const;

  void raise(double units);

  /// Makes the texel lighter or darker. A factor of 1 changes nothing, and keeps its index.
  void scale_light(double factor);

  /// Lays the colour of `above` over this texel. `cover` is 0 to 255. Two ramps cannot mix, so
  /// where one ramp partly covers another, the random number `die`, from 0 to 254, chooses between
  /// them.
  void cover_with(Texel above, Blending mode, int cover, int die);
};

/// A texture or a part of one, not yet lit.
using Surface = Raster<Texel>;

inline int grey_of(Rgba8 color) { return (77 * color.r + 150 * color.g + 29 * color.b + 128) >> 8; }

inline Rgba8 grey_color(int grey, std::uint8_t alpha = 255) {
  const auto level = static_cast<std::uint8_t>(grey);
  return {level, level, level, alpha};
}

}  // namespace palkiln
