// After the fitness rule of Leung, Zhang and Sim (2011).

#include "palkiln/atlas/skyline.h"

#include <algorithm>
#include <cstdint>
#include <limits>
#include <utility>

namespace palkiln {
namespace {

constexpr int kNone = std::numeric_limits<int>::max();

// The rectangles not yet placed. Those of one width are chained in their given order, and so are
// those of one height.
class Stock {
 public:
  explicit Stock(std::span<const Size> sizes)
      : sizes_(sizes),
        is_placed_(sizes.size()),
        by_width_(sizes, &Size::width),
        by_height_(sizes, &Size::height) {
    for (int width = 0; width < std::ssize(by_width_.first); ++width) {
      if (by_width_.first[width] != kNone) widths_.push_back(width);
    }
  }

  bool has_width(int width) const { return by_width_.start(width) != kNone; }
  int narrowest() const { return widths_.empty() ? kNone : widths_.front(); }

  template <class Test>
  int first_of_width(int width, Test passes) const {
    return first_in(by_width_, width, passes);
  }

  template <class Test>
  int first_of_height(int height, Test passes) const {
    return first_in(by_height_, height, passes);
  }

  template <class Test>
  int first_within(int most_width, Test passes) const {
    int first = kNone;
    for (const int width : widths_) {
      if (width > most_width) break;
      if (by_width_.first[width] < first) first = std::min(first, first_of_width(width, passes));
    }
    return first;
  }

  void take(int i) {
    is_placed_[i] = 1;
    for (auto [chains, key] :
         {std::pair{&by_width_, sizes_[i].width}, std::pair{&by_height_, sizes_[i].height}}) {
      for (int& head = chains->first[key]; head != kNone && is_placed_[head] != 0;)
        head = chains->next[head];
    }
    if (!has_width(sizes_[i].width)) std::erase(widths_, sizes_[i].width);
  }

 private:
  struct Chains {
    Chains(std::span<const Size> sizes, int Size::*side)
        : first(std::ranges::max(sizes, {}, side).*side + 1, kNone), next(sizes.size()) {
      for (int i = static_cast<int>(sizes.size()); i-- > 0;)
        next[i] = std::exchange(first[sizes[i].*side], i);
    }
    int start(int key) const { return key < std::ssize(first) ? first[key] : kNone; }

    std::vector<int> first, next;
  };

  template <class Test>
  int first_in(const Chains& chains, int key, Test passes) const {
    int i = chains.start(key);
    while (i != kNone && (is_placed_[i] != 0 || !passes(sizes_[i]))) i = chains.next[i];
    return i;
  }

  std::span<const Size> sizes_;
  std::vector<std::uint8_t> is_placed_;
  Chains by_width_, by_height_;
  std::vector<int> widths_;  // Ascending.
};

// A gap of the skyline, between two walls.
struct Gap {
  int width, room, high_wall, low_wall;
};

int choose(const Stock& stock, Gap gap) {
  const auto fits = [&](Size size) { return size.width <= gap.width && size.height <= gap.room; };
  const auto leaves_no_sliver = [&](Size size) {
    return fits(size) && (size.width == gap.width || gap.width - size.width >= stock.narrowest());
  };
  int i = stock.first_of_width(gap.width, [&](Size size) {
    return size.height == gap.high_wall || size.height == gap.low_wall;
  });
  if (i == kNone) i = stock.first_of_width(gap.width, fits);
  if (i == kNone) i = stock.first_of_height(gap.high_wall, leaves_no_sliver);
  if (i == kNone) i = stock.first_within(gap.width, leaves_no_sliver);
  if (i == kNone) i = stock.first_within(gap.width, fits);
  return i;
}

}  // namespace

std::vector<Rect> pack_skyline(std::span<const Size> sizes, Size bin) {
  struct Step {
    int x, y;
  };
  std::vector<Rect> rects(sizes.size());
  if (sizes.empty()) return rects;
  Stock stock(sizes);
  std::vector<Step> line = {
      {0, bin.height}, {0, 0}, {bin.width, bin.height}};  // The ends are walls.
  while (stock.narrowest() != kNone && line.size() > 2) {
    const auto at = std::ranges::min_element(line, {}, &Step::y);
    const Step start = *at;
    if (start.y == bin.height) break;
    const int left = at[-1].y - start.y;
    const int right = at[1].y - start.y;
    const int width = at[1].x - start.x;
    const int i =
        choose(stock, {width, bin.height - start.y, std::max(left, right), std::min(left, right)});
    if (i == kNone) {
      at->y += std::min(left, right);
    } else {
      const Size size = sizes[i];
      const bool goes_left = left >= right;  // Against the higher wall.
      rects[i] = {goes_left ? start.x : start.x + width - size.width, start.y, size.width,
                  size.height};
      stock.take(i);
      if (goes_left || size.width == width) at->y += size.height;
      if (size.width < width)
        line.insert(at + 1, goes_left ? Step{rects[i].right(), start.y}
                                      : Step{rects[i].x, rects[i].bottom()});
    }
    const auto is_level = [](Step a, Step b) { return a.y == b.y; };
    line.erase(std::unique(line.begin() + 1, line.end() - 1, is_level), line.end() - 1);
  }
  return rects;
}

}  // namespace palkiln
