#include "palkiln/colormap/shades.h"

#include "palkiln/colormap/mixes.h"

namespace palkiln {

Srgb Shades::shown(const Palette& palette, int index, int row) const {
  const Srgb8 first = palette[at(index, row, 0)], last = palette[at(index, row, phases - 1)];
  return first == last ? to_srgb(first) : to_srgb(mean_light(first, last));
}

// In a colormap of one phase, a column never comes back to an entry that it has left. So rows that
// are half a colormap apart cannot agree more often than the two middle rows do.
int count_phases(const Colormap& colormap) {
  const int half = colormap.height / 2;
  if (colormap.height % 2 != 0 || half < 2) return 1;
  const auto agreement = [&](int row, int other) {
    int same = 0;
    for (int index = 0; index < kPaletteSize; ++index)
      same += colormap.at(index, row) == colormap.at(index, other) ? 1 : 0;
    return same;
  };
  int across = 0;
  for (int row = 0; row < half; ++row) across += agreement(row, half + row);
  return across > half * agreement(half - 1, half) ? 2 : 1;
}

}  // namespace palkiln
