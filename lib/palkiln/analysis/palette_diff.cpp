#include "palkiln/analysis/palette_diff.h"

#include <algorithm>
#include <utility>

#include "palkiln/base/bytes.h"

namespace palkiln {
namespace {

IndexSet unchanged_entries(const Palette& before, const Palette& after) {
  IndexSet same;
  for (int index = 0; index < std::min(before.size(), after.size()); ++index) {
    if (before[index] == after[index]) same.insert(index);
  }
  return same;
}

int shared_neighbors(const Palette& before, int from, const Palette& after, int to) {
  int count = 0;
  for (const int side : {-1, 1}) {
    const bool is_inside =
        std::min(from, to) + side >= 0 && from + side < before.size() && to + side < after.size();
    if (is_inside && before[from + side] == after[to + side]) ++count;
  }
  return count;
}

}  // namespace

PaletteDiff diff_palettes(const Palette& before, const Palette& after) {
  const IndexSet same = unchanged_entries(before, after);
  const IndexSet old_entries = IndexSet::range(0, before.size() - 1);
  const IndexSet new_entries = IndexSet::range(0, after.size() - 1);
  IndexSet unexplained = new_entries - same;
  IndexSet gone = old_entries - same;
  PaletteDiff diff;
  for (const std::uint8_t from : gone.indices()) {
    Bytes candidates = unexplained.indices();
    std::erase_if(candidates, [&](std::uint8_t index) { return after[index] != before[from]; });
    if (candidates.empty()) continue;
    const std::uint8_t to = std::ranges::max(candidates, {}, [&](std::uint8_t index) {
      return std::pair(shared_neighbors(before, from, after, index),
                       after.usable().contains(index));
    });
    diff.moved.push_back({from, to});
    gone.erase(from);
    unexplained.erase(to);
  }
  diff.changed = unexplained & gone;
  diff.added = unexplained - gone;
  diff.removed = gone - unexplained;
  return diff;
}

std::vector<MoveRun> runs_of(std::span<const IndexMove> moves) {
  std::vector<MoveRun> runs;
  for (std::size_t i = 0; i < moves.size(); ++i) {
    if (i == 0 || moves[i].from != moves[i - 1].from + 1 || moves[i].to != moves[i - 1].to + 1)
      runs.emplace_back();
    runs.back().from.insert(moves[i].from);
    runs.back().to.insert(moves[i].to);
  }
  return runs;
}

}  // namespace palkiln
