// Doom draws a column that one patch covers straight from that patch, and ignores its y. Where
// several patches cover a column, Doom lays them on a strip of bare pixels. There a patch that
// begins above the top is cut at its bottom instead, and there are no holes. Between two sectors
// the renderer reads that strip as if it were a patch's posts, which players call the Medusa
// effect.

#include "palkiln/formats/engines/doom_wall_drawing.h"

#include <algorithm>

namespace palkiln {

std::optional<IndexedImage> meant_if_misdrawn(const WallTexture& texture,
                                              std::span<const IndexedImage> patches,
                                              bool is_hanging) {
  constexpr Size kLargest{4096, 255};
  const Size size = texture.size;
  if (size.width < 1 || size.height < 1 || size.width > kLargest.width ||
      size.height > kLargest.height)
    return std::nullopt;

  IndexedImage meant(size);
  meant.holes = Raster<std::uint8_t>(size, 1);
  bool is_misdrawn = false;
  for (int x = 0; x < size.width; ++x) {
    int layers = 0;
    bool is_shifted = false, is_raised = false;
    for (std::size_t i = 0; i < patches.size(); ++i) {
      const Point corner = texture.patches[i].corner;
      const int column = x - corner.x;
      if (column < 0 || column >= patches[i].width) continue;
      ++layers;
      is_shifted = is_shifted || corner.y != 0;
      is_raised = is_raised || corner.y < 0;
      const int end = std::min(size.height, corner.y + patches[i].height);
      for (int y = std::max(corner.y, 0); y < end; ++y) {
        if (!patches[i].is_hole(column, y - corner.y))
          meant.set(x, y, patches[i].at(column, y - corner.y));
      }
    }
    if (layers == 0) return std::nullopt;  // That is a mistake in the list, which no patch mends.
    bool has_hole = false;
    for (int y = 0; y < size.height; ++y) has_hole = has_hole || meant.is_hole(x, y);
    is_misdrawn = is_misdrawn || (layers == 1 ? is_shifted : is_raised || has_hole || is_hanging);
  }
  meant.drop_unused_holes();
  return is_misdrawn ? std::optional(meant) : std::nullopt;
}

}  // namespace palkiln
