#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <span>
#include <vector>

#include "palkiln/atlas/max_rects.h"
#include "palkiln/base/names.h"
#include "palkiln/values.h"

namespace palkiln {

/// Packs rectangles in rows, each as tall as its first rectangle. Insert the tallest rectangles
/// first.
class Shelves {
 public:
  explicit Shelves(Size bin) : bin_(bin) {}

  /// Puts a rectangle on the first shelf that it fits, or a new one. Nothing if none has room.
  std::optional<Rect> insert(Size size) {
    auto shelf = std::ranges::find_if(
        rest_, [&](Rect room) { return room.width >= size.width && room.height >= size.height; });
    if (shelf == rest_.end()) {
      const int top = rest_.empty() ? 0 : rest_.back().bottom();
      if (size.width > bin_.width || top + size.height > bin_.height) return std::nullopt;
      shelf = rest_.insert(shelf, {0, top, bin_.width, size.height});
    }
    shelf->x += size.width;
    shelf->width -= size.width;
    return Rect{shelf->x - size.width, shelf->y, size.width, size.height};
  }

 private:
  Size bin_;
  std::vector<Rect> rest_;  // What is left of each shelf.
};

enum class Packer { kMaxRects, kShelf };
inline constexpr auto kPackerNames =
    std::to_array<Named<Packer>>({{"maxrects", Packer::kMaxRects}, {"shelf", Packer::kShelf}});

/// How much a search may try. It is counted in work and not in time, so results repeat.
enum class Effort { kFast, kNormal, kBest };
inline constexpr auto kEffortNames = std::to_array<Named<Effort>>(
    {{"fast", Effort::kFast}, {"normal", Effort::kNormal}, {"best", Effort::kBest}});

struct PackOptions {
  Packer packer = Packer::kMaxRects;
  Heuristic heuristic = Heuristic::kAuto;
  Effort effort = Effort::kNormal;
  bool rotate = false;
};

/// A bin that is filled by MaxRects or by Shelves, as the options say.
class Bin {
 public:
  Bin(Size size, const PackOptions& options)
      : options_(options), size_(size), max_rects_(size), shelves_(size) {}

  /// The rectangle taken, which has `size` or `size` turned. Nothing if there is no room.
  std::optional<Rect> insert(Size size);

  /// Marks a rectangle as taken. Only the MaxRects packer heeds it.
  void occupy(Rect used) { max_rects_.occupy(used); }

 private:
  PackOptions options_;
  Size size_;
  MaxRects max_rects_;
  Shelves shelves_;
};

/// The measure by which rectangles are sorted before they are packed.
enum class Order { kHeight, kArea, kLongSide, kWidth, kPerimeter };

/// The positions of `sizes`, largest first. Equals keep their order.
std::vector<std::size_t> sorted_order(std::span<const Size> sizes, Order order);

inline Size turned(Size size) { return {size.height, size.width}; }
inline bool fits_in(Size size, Size bin) {
  return size.width <= bin.width && size.height <= bin.height;
}

/// Turns `size` by a quarter if it is taller than wide or does not fit `bin`. It is turned only if
/// `may_turn`, and if it then fits.
inline Size laid_flat(Size size, Size bin, bool may_turn) {
  return may_turn && fits_in(turned(size), bin) && (size.height > size.width || !fits_in(size, bin))
             ? turned(size)
             : size;
}

}  // namespace palkiln
