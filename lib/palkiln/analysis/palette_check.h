#pragma once

#include <optional>
#include <vector>

#include "palkiln/analysis/histogram.h"
#include "palkiln/colormap/colormap.h"

namespace palkiln {

/// Groups of entries with one colour.
std::vector<IndexSet> find_duplicates(const Palette& palette);

struct NearDuplicate {
  std::uint8_t first = 0, second = 0;
  double de2000 = 0;
};

/// Colours that differ, by less than can be seen. The closest come first.
std::vector<NearDuplicate> find_near_duplicates(const Palette& palette);

struct PoorShades {
  std::uint8_t index = 0;
  double mean_de2000 = 0;
};

/// The entries whose shades are clearly off, even when each is the nearest there is. Worst first.
std::vector<PoorShades> find_poor_shades(const Palette& palette, const ColormapOptions& options);

struct Suggestion {
  Srgb8 color;
  int cells = 0;             ///< Of the colormap, that it would serve better.
  double error_percent = 0;  ///< Of the colormap's whole error, that it would remove.
};

/// The colour whose addition would help the colormap most.
std::optional<Suggestion> suggest_color(const Palette& palette, const ColormapOptions& options);

struct ServedColor {
  Srgb8 color;
  std::uint8_t index = 0;
  std::uint64_t pixels = 0;
  double de2000 = 0;
};

struct Coverage {
  IndexSet unused;
  /// By their pixels times their error. Like colours count as one.
  std::vector<ServedColor> worst;
};

Coverage measure_coverage(const Palette& palette, const Histogram& histogram, Metric metric);

}  // namespace palkiln
