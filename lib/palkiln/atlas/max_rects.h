#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "palkiln/base/names.h"
#include "palkiln/values.h"

namespace palkiln {

/// Which free rectangle a sprite goes into.
enum class Heuristic {
  kShortSide,  ///< The one with the least room to spare on its tighter side.
  kLongSide,   ///< The one with the least room to spare on its looser side.
  kArea,       ///< The smallest.
  /// The one in which it ends nearest the top. Jylänki's paper calls that side the bottom.
  kBottomLeft,
  kContact,  ///< The one in which it touches the most.
  kAuto,     ///< The search tries all of the above, and a skyline packer.
};

inline constexpr auto kHeuristicNames =
    std::to_array<Named<Heuristic>>({{"short-side", Heuristic::kShortSide},
                                     {"long-side", Heuristic::kLongSide},
                                     {"area", Heuristic::kArea},
                                     {"bottom-left", Heuristic::kBottomLeft},
                                     {"contact", Heuristic::kContact},
                                     {"auto", Heuristic::kAuto}});

/// Jukka Jylänki's MaxRects: the free room of a bin, as every rectangle that cannot grow.
class MaxRects {
 public:
  explicit MaxRects(Size bin);

  /// Places a rectangle, turned if `may_turn` and that suits better. Nothing if it does not fit.
  std::optional<Rect> insert(Size size, Heuristic heuristic, bool may_turn = false);

  void occupy(Rect used);

  const std::vector<Rect>& free_rects() const { return free_; }

 private:
  std::pair<std::int64_t, std::int64_t> cost(Rect room, Size size, Heuristic heuristic) const;
  int contact(Rect rect) const;

  Size bin_;
  std::vector<Rect> free_;
  // Each used rectangle, keyed by its left and right edges, and by its top and bottom edges.
  std::multimap<int, Rect> by_side_x_, by_side_y_;
};

inline bool overlap(Rect a, Rect b) {
  return a.x < b.right() && b.x < a.right() && a.y < b.bottom() && b.y < a.bottom();
}

inline bool encloses(Rect outer, Rect inner) {
  return outer.x <= inner.x && outer.y <= inner.y && outer.right() >= inner.right() &&
         outer.bottom() >= inner.bottom();
}

}  // namespace palkiln
