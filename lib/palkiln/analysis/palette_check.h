#pragma once

#include <optional>
#include <vector>

#include "palkiln/analysis/entry_map.h"
#include "palkiln/core.h"

namespace palkiln {

/// Two colours that are closer than this, in CIEDE2000, cannot be told apart.
inline constexpr double kTwinDifference = 1;

/// Groups of entries with one colour.
std::vector<IndexSet> find_duplicates(const Palette& palette);

struct NearDuplicate {
  std::uint8_t first = 0, second = 0;
  double de2000 = 0;
};

/// Colours that differ, by less than can be seen. The closest come first.
std::vector<NearDuplicate> find_near_duplicates(const Palette& palette);

/// Maps each twin among `entries` to its original. A twin is an entry that cannot be told from an
/// entry of lower index; an original is never a twin itself.
EntryMap find_twins(const Palette& palette, const IndexSet& entries);

struct PoorShades {
  std::uint8_t index = 0;
  double mean_de2000 = 0;
  Srgb8 lacks;  ///< The shade that is farthest from any entry.
};

struct ShadeSurvey {
  double typical_de2000 = 0;  ///< The median over the entries.
  /// The entries whose shades are clearly off, and clearly worse than is usual in this palette,
  /// even if each shade gets its nearest entry. Worst first.
  std::vector<PoorShades> poor;
};

ShadeSurvey survey_shades(const Palette& palette, const ColormapOptions& options);

}  // namespace palkiln
