// Scaling that mixes no colours: each new pixel is a copy of one old pixel.
#pragma once

#include "palkiln/image/image.h"

namespace palkiln {

/// For each pixel of a scaled picture, the offset of the source pixel that it copies.
using Picks = Raster<std::uint32_t>;

/// Picks for each new pixel the colour that covers most of it. Like colours count together. In a
/// tie, solid beats a hole, and darker beats lighter. A line or outline that is thinner than a new
/// pixel takes the pixels that its middle runs through, unless lines lie too close to be told
/// apart.
///
/// Alpha below `alpha_threshold` is a hole. `indices` is empty or as large as `image`, and tells
/// apart entries that have the same colour.
Picks pick_crisply(const RgbaImage& image, Size size, int alpha_threshold = 128,
                   const Raster<std::uint8_t>& indices = {});

// Scales a picture by `picks`, which were made from a picture of the same size. The origin is
// scaled too.
RgbaImage picked(const RgbaImage& image, const Picks& picks);
IndexedImage picked(const IndexedImage& image, const Picks& picks);

}  // namespace palkiln
