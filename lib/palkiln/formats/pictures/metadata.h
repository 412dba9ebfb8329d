#pragma once

#include <algorithm>
#include <string>
#include <string_view>

#include "palkiln/base/bytes.h"
#include "palkiln/base/warning.h"
#include "palkiln/image/raster_ops.h"
#include "palkiln/values.h"

namespace palkiln {

// What picture files say about their pixels, in the same way in several formats.

/// EXIF's number for a picture that is stored as it is shown.
inline constexpr int kUpright = 1;
inline constexpr int kBottomRowFirst = 4;

/// 1 to 8, from a block of EXIF data; upright if it does not say.
int exif_orientation(ByteView exif);

/// True for a TIFF that leaves out its bits per sample, which then are 1.
bool is_tiff_without_depth(ByteView bytes);

/// Turns and mirrors a picture as an EXIF orientation asks.
template <class Pixel>
void orient(Raster<Pixel>& raster, int orientation) {
  if (orientation <= kUpright || orientation > 8) return;
  if (orientation >= 5) raster = transpose(raster);
  const int flips = (orientation - 1) % 4;  // 1 is left to right, 2 both ways, 3 top to bottom.
  if (flips >= 2) std::ranges::reverse(raster.pixels);
  for (int y = 0; y < raster.height && flips % 2 == 1; ++y) std::ranges::reverse(raster.row(y));
}

}  // namespace palkiln
