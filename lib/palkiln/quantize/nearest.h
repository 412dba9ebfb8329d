#pragma once

#include <cstdint>
#include <vector>

#include "palkiln/color/metric_space.h"
#include "palkiln/values.h"

namespace palkiln {

/// The plain search of a palette, one entry after another. It is the definition of "nearest":
/// Matcher is much quicker on pixels and gives the same answers. Thread-safe.
class PaletteScan {
 public:
  struct Entry {
    MetricPoint point;
    std::uint8_t index = 0;
  };

  /// Only entries in `allowed` compete. Throws Error if that leaves none.
  PaletteScan(const Palette& palette, const IndexSet& allowed, Metric metric);

  // Ties go to the lowest index.
  std::uint8_t nearest(MetricPoint point) const;
  std::uint8_t nearest(Srgb8 color) const { return nearest(locate(metric_, color)); }
  std::uint8_t nearest(Srgb color) const { return nearest(locate(metric_, color)); }

  Metric metric() const { return metric_; }

  /// The allowed entries by rising index, without repeats of a colour, which could never win.
  const std::vector<Entry>& entries() const { return entries_; }

 private:
  Metric metric_;
  std::vector<Entry> entries_;
};

/// Throws Error if there is no entry to choose.
void check_some_allowed(const IndexSet& allowed);

}  // namespace palkiln
