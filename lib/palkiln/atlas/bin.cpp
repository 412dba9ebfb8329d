#include "palkiln/atlas/bin.h"

#include <algorithm>
#include <numeric>

namespace palkiln {

std::optional<Rect> Bin::insert(Size size) {
  if (options_.packer == Packer::kShelf)
    return shelves_.insert(laid_flat(size, size_, options_.rotate));
  return max_rects_.insert(size, options_.heuristic, options_.rotate);
}

std::vector<std::size_t> sorted_order(std::span<const Size> sizes, Order order) {
  const auto key = [&](std::size_t i) -> std::pair<std::size_t, int> {
    const auto [width, height] = sizes[i];
    switch (order) {
      case Order::kHeight: return {height, width};
      case Order::kArea: return {sizes[i].area(), height};
      case Order::kLongSide: return {std::max(width, height), std::min(width, height)};
      case Order::kWidth: return {width, height};
      default: return {width + height, height};
    }
  };
  std::vector<std::size_t> positions(sizes.size());
  std::iota(positions.begin(), positions.end(), 0);
  std::ranges::stable_sort(positions, std::greater(), key);
  return positions;
}

}  // namespace palkiln
