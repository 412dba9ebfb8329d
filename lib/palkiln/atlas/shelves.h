#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "palkiln/image/raster.h"

namespace palkiln {

/// Rows as tall as their first rectangle. Give it the tallest first.
class Shelves {
 public:
  explicit Shelves(Size bin) : bin_(bin) {}

  /// On the first shelf that it fits, or a new one. Nothing if there is no room.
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

}  // namespace palkiln
