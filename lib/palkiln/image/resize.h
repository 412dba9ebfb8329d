#pragma once

#include "palkiln/image/image.h"

namespace palkiln {

/// For scaling a line of `from` pixels to `to` pixels: calls `use(source, length)` for each source
/// pixel under the new pixel `target`. The lengths of the overlaps add up to `from`.
template <class Use>
void for_each_covered(int target, int from, int to, Use use) {
  const int begin = target * from;
  const int end = begin + from;
  for (int source = begin / to; source * to < end; ++source) {
    use(source, std::min(end, (source + 1) * to) - std::max(begin, source * to));
  }
}

/// Where an origin lies once its picture is scaled, to the nearest pixel.
std::optional<Point> scaled_origin(std::optional<Point> origin, Size from, Size to);

/// Each new pixel is the mean of the area that it covers, in linear light and weighted by alpha.
/// So a hole's colour never shows, nothing rings, a tile stays a tile, and enlarging by a whole
/// number repeats pixels. The origin moves with the picture.
RgbaImage resize(const RgbaImage& image, Size size);

}  // namespace palkiln
