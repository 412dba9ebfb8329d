#include "palkiln/analysis/palette_diff.h"

#include <algorithm>

#include "palkiln/base/bytes.h"
#include "palkiln/quantize/nearest.h"

namespace palkiln {
namespace {

IndexSet unchanged_entries(const Palette& before, const Palette& after) {
  IndexSet same;
  for (int index = 0; index < std::min(before.size(), after.size()); ++index) {
    if (before[index] == after[index]) same.insert(index);
  }
  return same;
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
    const Bytes open = unexplained.indices();
    const auto to =
        std::ranges::find(open, before[from], [&](std::uint8_t index) { return after[index]; });
    if (to == open.end()) continue;
    diff.moved.push_back({from, *to});
    gone.erase(from);
    unexplained.erase(*to);
  }
  diff.changed = unexplained & gone;
  diff.added = unexplained - gone;
  diff.removed = gone - unexplained;
  return diff;
}

IndexMap map_indices(const Palette& before, const Palette& after, Metric metric) {
  const PaletteScan scan(after, after.usable(), metric);
  IndexMap map{};
  for (int index = 0; index < kPaletteSize; ++index) map[index] = scan.nearest(before[index]);
  for (const auto [from, to] : diff_palettes(before, after).moved) {
    if (to != after.transparent) map[from] = to;
  }
  for (const std::uint8_t index : (unchanged_entries(before, after) & after.visible()).indices())
    map[index] = index;
  return map;
}

IndexedImage remap(IndexedImage image, const IndexMap& map) {
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      if (!image.is_hole(x, y)) image.at(x, y) = map[image.at(x, y)];
    }
  }
  return image;
}

}  // namespace palkiln
