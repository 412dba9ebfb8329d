#pragma once

#include <iterator>
#include <vector>

namespace palkiln {

/// Moves the items of `more` to the end of `list`.
template <class Item>
void append(std::vector<Item>& list, std::vector<Item> more) {
  list.insert(list.end(), std::make_move_iterator(more.begin()),
              std::make_move_iterator(more.end()));
}

}  // namespace palkiln
