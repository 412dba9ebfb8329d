#include "palkiln/atlas/max_rects.h"

#include <algorithm>

namespace palkiln {

MaxRects::MaxRects(Size bin) : bin_(bin), free_{{0, 0, bin.width, bin.height}} {}

int MaxRects::contact(Rect rect) const {
  int length = (rect.x == 0 || rect.right() == bin_.width ? rect.height : 0) +
               (rect.y == 0 || rect.bottom() == bin_.height ? rect.width : 0);
  for (const int x : {rect.x, rect.right()}) {
    for (auto [at, end] = by_side_x_.equal_range(x); at != end; ++at) {
      length += std::max(
          0, std::min(at->second.bottom(), rect.bottom()) - std::max(at->second.y, rect.y));
    }
  }
  for (const int y : {rect.y, rect.bottom()}) {
    for (auto [at, end] = by_side_y_.equal_range(y); at != end; ++at) {
      length +=
          std::max(0, std::min(at->second.right(), rect.right()) - std::max(at->second.x, rect.x));
    }
  }
  return length;
}

std::pair<std::int64_t, std::int64_t> MaxRects::cost(Rect room, Size size,
                                                     Heuristic heuristic) const {
  const int tight = std::min(room.width - size.width, room.height - size.height);
  const int loose = std::max(room.width - size.width, room.height - size.height);
  switch (heuristic) {
    case Heuristic::kLongSide: return {loose, tight};
    case Heuristic::kArea: return {room.size().area(), tight};
    case Heuristic::kBottomLeft: return {room.y + size.height, room.x};
    case Heuristic::kContact: return {-contact({room.x, room.y, size.width, size.height}), room.y};
    default: return {tight, loose};
  }
}

std::optional<Rect> MaxRects::insert(Size size, Heuristic heuristic, bool may_turn) {
  std::optional<Rect> best;
  std::pair<std::int64_t, std::int64_t> least;
  for (int turns = 0; turns <= (may_turn ? 1 : 0); ++turns, std::swap(size.width, size.height)) {
    for (const Rect room : free_) {
      if (room.width < size.width || room.height < size.height) continue;
      if (const auto own = cost(room, size, heuristic); !best || own < least) {
        best = {room.x, room.y, size.width, size.height};
        least = own;
      }
    }
  }
  if (best) occupy(*best);
  return best;
}

void MaxRects::occupy(Rect used) {
  for (const int x : {used.x, used.right()}) by_side_x_.emplace(x, used);
  for (const int y : {used.y, used.bottom()}) by_side_y_.emplace(y, used);

  // Each free rectangle that `used` overlaps is cut into pieces. A piece borders on `used`, so only
  // another piece, or a free rectangle that also borders on `used`, can enclose it.
  const Rect around{used.x - 1, used.y - 1, used.width + 2, used.height + 2};
  std::vector<Rect> pieces, neighbors;
  std::erase_if(free_, [&](Rect room) {
    if (!overlap(room, around)) return false;
    if (!overlap(room, used)) {
      neighbors.push_back(room);
      return false;
    }
    for (const Rect piece :
         {Rect{room.x, room.y, used.x - room.x, room.height},
          Rect{used.right(), room.y, room.right() - used.right(), room.height},
          Rect{room.x, room.y, room.width, used.y - room.y},
          Rect{room.x, used.bottom(), room.width, room.bottom() - used.bottom()}}) {
      if (piece.width > 0 && piece.height > 0 && std::ranges::count(pieces, piece) == 0)
        pieces.push_back(piece);
    }
    return true;
  });
  for (const Rect piece : pieces) {
    const auto holds_it = [&](Rect other) { return other != piece && encloses(other, piece); };
    if (std::ranges::none_of(pieces, holds_it) && std::ranges::none_of(neighbors, holds_it))
      free_.push_back(piece);
  }
}

}  // namespace palkiln
