#pragma once

#include <vector>

#include "palkiln/values.h"

namespace palkiln {

/// Numbers the pieces of `mask` from 1, and gives 0 where it is 0. Pixels that meet at a corner are
/// of one piece.
Raster<int> label_pieces(const Raster<std::uint8_t>& mask);

/// Scales `point` from a picture of size `from` to a picture of size `to`. The result is the pixel
/// that holds the middle of `point`.
inline Point pixel_under(Point point, Size from, Size to) {
  return {static_cast<int>((2LL * point.x + 1) * to.width / (2 * from.width)),
          static_cast<int>((2LL * point.y + 1) * to.height / (2 * from.height))};
}

/// Where a glowing spot must show after scaling, however small it is.
struct Spot {
  Point pixel;   ///< The pixel of the scaled picture that holds most of the spot.
  Point source;  ///< A source pixel of the spot that lies within `pixel`.
};

/// A Spot for each connected piece of `glow`, when `glow` is scaled to `size`.
std::vector<Spot> find_spots(const Raster<std::uint8_t>& glow, Size size);

}  // namespace palkiln
