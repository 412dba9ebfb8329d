#include "palkiln/quantize/nearest.h"

#include <algorithm>
#include <limits>

#include "palkiln/base/limits.h"
#include "palkiln/values.h"

namespace palkiln {

void check_some_allowed(const IndexSet& allowed) {
  if (allowed.empty())
    throw Error("no palette entry is left to match to; see {}, {} and {}", Flag("--exclude"),
                Flag("--fullbright"), Flag("--transparent"));
}

PaletteScan::PaletteScan(const Palette& palette, const IndexSet& allowed, Metric metric)
    : metric_(metric) {
  check_some_allowed(allowed);
  check_range("the number of colours", palette.size(), 1, kPaletteSize);
  for (const std::uint8_t index : allowed.indices()) {
    const auto same_color = [&](const Entry& entry) {
      return palette[entry.index] == palette[index];
    };
    if (index < palette.size() && std::ranges::none_of(entries_, same_color)) {
      entries_.push_back({locate(metric, palette[index]), index});
    }
  }
}

std::uint8_t PaletteScan::nearest(MetricPoint point) const {
  float least = std::numeric_limits<float>::infinity();
  std::uint8_t best = 0;
  for (const Entry& entry : entries_) {
    const float distance = squared_distance(point, entry.point);
    if (distance < least) {
      least = distance;
      best = entry.index;
    }
  }
  return best;
}

}  // namespace palkiln
