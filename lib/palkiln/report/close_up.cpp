#include "palkiln/report/close_up.h"

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "palkiln/color/ciede2000.h"

namespace palkiln {
namespace {

// 0 for a hole, 1 where all agree, and thousands for a difference that shows.
std::int64_t interest_at(std::span<const Raster<Rgba8>> rivals, int x, int y) {
  const Rgba8 first = rivals[0].at(x, y);
  if (first.a == 0) return 0;
  double sum = 0;
  for (const Raster<Rgba8>& rival : rivals) {
    if (rival.at(x, y) == first || rival.at(x, y).a == 0) continue;
    const Cielab p = to_cielab(first.rgb()), q = to_cielab(rival.at(x, y).rgb());
    sum += std::sqrt((p.l - q.l) * (p.l - q.l) + (p.a - q.a) * (p.a - q.a) +
                     (p.b - q.b) * (p.b - q.b));
  }
  return 1 + static_cast<std::int64_t>(sum * 1e4);
}

}  // namespace

Rect where_they_differ_most(std::span<const Raster<Rgba8>> rivals, Size size) {
  const Size whole = rivals[0].size();
  const int width = std::clamp(size.width, 1, whole.width),
            height = std::clamp(size.height, 1, whole.height);

  // Each cell sums the pixels above it and to its left.
  Raster<std::int64_t> sums({whole.width + 1, whole.height + 1});
  for (int y = 0; y < whole.height; ++y) {
    for (int x = 0; x < whole.width; ++x)
      sums.at(x + 1, y + 1) =
          interest_at(rivals, x, y) + sums.at(x, y + 1) + sums.at(x + 1, y) - sums.at(x, y);
  }

  Rect best{0, 0, width, height};
  std::int64_t most = -1;
  for (int y = 0; y + height <= whole.height; ++y) {
    for (int x = 0; x + width <= whole.width; ++x) {
      const std::int64_t sum = sums.at(x + width, y + height) - sums.at(x, y + height) -
                               sums.at(x + width, y) + sums.at(x, y);
      if (sum <= most) continue;
      most = sum;
      best = {x, y, width, height};
    }
  }
  return best;
}

}  // namespace palkiln
