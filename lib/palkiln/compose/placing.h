#pragma once

#include <span>
#include <vector>

#include "palkiln/base/warning.h"
#include "palkiln/compose/dice.h"
#include "palkiln/image/tiling.h"

namespace palkiln {

/// One part, where it goes.
struct PlacedPart {
  int part = 0;
  Point corner;  ///< It may lie outside the field.
  Axes flip;
  double light = 1;
};

/// Where the parts of a pattern go, given their sizes. Throws Error if they cannot meet at a
/// wrapped edge.
std::vector<PlacedPart> place_parts(const Pattern& pattern, std::span<const Size> sizes,
                                    const Field& field, WarningList& warnings);

/// Calls `visit(in_part, in_field)` for each pixel of `area` that lands on the field.
template <class Visit>
void for_each_landing(Rect area, const Field& field, Visit visit) {
  const auto land = [](int at, int side, bool wraps) {
    return at >= 0 && at < side ? at : wraps ? wrap(at, side) : -1;
  };
  for (int y = 0; y < area.height; ++y) {
    const int row = land(area.y + y, field.size.height, field.wrap.y);
    for (int x = 0; x < area.width && row >= 0; ++x) {
      const int column = land(area.x + x, field.size.width, field.wrap.x);
      if (column >= 0) visit(Point{x, y}, Point{column, row});
    }
  }
}

}  // namespace palkiln
