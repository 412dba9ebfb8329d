#include "palkiln/image/retouch.h"

#include <algorithm>

#include "palkiln/base/parallel.h"
#include "palkiln/image/tiling.h"

namespace palkiln {

IndexedImage outline(const IndexedImage& image,
                     const std::function<std::uint8_t(Point)>& index_beside, bool is_tile) {
  IndexedImage result = image;
  parallel_rows(image.width, image.height, [&](int y) {
    for (int x = 0; x < image.width; ++x) {
      if (!image.is_hole(x, y)) continue;
      for_each_near(image.size(), {x, y}, is_tile, [&](Point at, Point offset) {
        if (offset.x * offset.y == 0 && !image.is_hole(at.x, at.y))
          result.set(x, y, index_beside(at));
      });
    }
  });
  result.drop_unused_holes();
  return result;
}

IndexedImage despeckle(const IndexedImage& image, bool is_tile) {
  constexpr int kHole = kPaletteSize;
  const auto value_at = [&](Point at) {
    return image.is_hole(at.x, at.y) ? kHole : image.at(at.x, at.y);
  };
  IndexedImage result = image;
  parallel_rows(image.width, image.height, [&](int y) {
    std::vector<int> around;
    const auto count = [&](int value) { return std::ranges::count(around, value); };
    for (int x = 0; x < image.width; ++x) {
      around.clear();
      for_each_near(image.size(), {x, y}, is_tile, [&](Point at, Point offset) {
        if (offset != Point{}) around.push_back(value_at(at));
      });
      const int own = value_at({x, y});
      if (around.empty() || count(own) != 0) continue;
      const int commonest = std::ranges::max(around, {}, count);
      const bool is_pinhole = own == kHole && around.size() == 8;
      if (!is_pinhole && 2 * count(commonest) <= std::ssize(around)) continue;
      if (commonest != kHole) {
        result.set(x, y, commonest);
      } else if (count(kHole) == std::ssize(around)) {  // Else it is the tip of a thin line.
        result.make_hole(x, y);
      }
    }
  });
  result.drop_unused_holes();
  return result;
}

}  // namespace palkiln
