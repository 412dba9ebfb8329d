#pragma once

#include "palkiln/image/image.h"

namespace palkiln {

/// Each new pixel is the mean of the area that it covers, in linear light and weighted by alpha.
/// So a hole's colour never shows, nothing rings, a tile stays a tile, and enlarging by a whole
/// number repeats pixels. The origin moves with the picture.
RgbaImage resize(const RgbaImage& image, Size size);

}  // namespace palkiln
