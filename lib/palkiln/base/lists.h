#pragma once

#include <algorithm>
#include <iterator>
#include <vector>

namespace palkiln {

/// Moves the items of `more` to the end of `list`.
template <class Item>
void append(std::vector<Item>& list, std::vector<Item> more) {
  list.insert(list.end(), std::make_move_iterator(more.begin()),
              std::make_move_iterator(more.end()));
}

/// At most `most` positions from 0 to `count` - 1, evenly spaced and starting at 0.
inline std::vector<std::size_t> even_sample(std::size_t count, std::size_t most) {
  std::vector<std::size_t> positions(std::min(count, most));
  for (std::size_t i = 0; i < positions.size(); ++i) positions[i] = i * count / positions.size();
  return positions;
}

}  // namespace palkiln
