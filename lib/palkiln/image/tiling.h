#pragma once

#include "palkiln/values.h"

namespace palkiln {

/// `value` wrapped into 0 to `period` - 1, as on a tile.
constexpr int wrap(int value, int period) { return (value % period + period) % period; }

/// Calls `visit(at, offset)` for `center` and the eight pixels around it. Those past an edge are
/// left out, or on a tile taken from the other side.
template <class Visit>
void for_each_near(Size size, Point center, bool is_tile, Visit visit) {
  for (int dy = -1; dy <= 1; ++dy) {
    for (int dx = -1; dx <= 1; ++dx) {
      const Point at = center + Point{dx, dy};
      if (at.x >= 0 && at.y >= 0 && at.x < size.width && at.y < size.height) {
        visit(at, Point{dx, dy});
      } else if (is_tile) {
        visit(Point{wrap(at.x, size.width), wrap(at.y, size.height)}, Point{dx, dy});
      }
    }
  }
}

}  // namespace palkiln
