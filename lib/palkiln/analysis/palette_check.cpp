#include "palkiln/analysis/palette_check.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <set>
#include <utility>

#include "palkiln/base/bytes.h"
#include "palkiln/color/ciede2000.h"
#include "palkiln/colormap/shade_target.h"
#include "palkiln/palette/ramps.h"
#include "palkiln/quantize/nearest.h"

namespace palkiln {
namespace {

double difference(Srgb first, Srgb8 second) {
  return ciede2000(to_cielab(first), to_cielab(second));
}

// Leaves out the entries that no ramp covers, which are black only because they have been given no
// colour.
IndexSet colored_entries(const Palette& palette) {
  return palette.visible() - uncovered_entries(palette);
}

}  // namespace

std::vector<IndexSet> find_duplicates(const Palette& palette) {
  std::map<Srgb8, IndexSet> by_color;
  for (const std::uint8_t index : colored_entries(palette).indices())
    by_color[palette[index]].insert(index);
  std::vector<IndexSet> groups;
  for (const std::uint8_t index : colored_entries(palette).indices()) {
    if (const IndexSet group = std::exchange(by_color[palette[index]], {}); group.size() > 1)
      groups.push_back(group);
  }
  return groups;
}

std::vector<NearDuplicate> find_near_duplicates(const Palette& palette) {
  const PaletteScan distinct(palette, colored_entries(palette), Metric::kEuclidean);
  std::vector<NearDuplicate> pairs;
  for (const auto& second : distinct.entries()) {
    for (const auto& first : distinct.entries()) {
      if (first.index == second.index) break;
      const double de2000 = difference(to_srgb(palette[first.index]), palette[second.index]);
      if (de2000 < kTwinDifference) pairs.push_back({first.index, second.index, de2000});
    }
  }
  std::ranges::stable_sort(pairs, {}, &NearDuplicate::de2000);
  return pairs;
}

EntryMap find_twins(const Palette& palette, const IndexSet& entries) {
  EntryMap twins;
  Bytes staying;
  for (const std::uint8_t index : entries.indices()) {
    const Cielab own = to_cielab(palette[index]);
    const auto distance = [&](std::uint8_t other) {
      return ciede2000(own, to_cielab(palette[other]));
    };
    const auto nearest = std::ranges::min_element(staying, {}, distance);
    if (nearest != staying.end() && distance(*nearest) < kTwinDifference) {
      twins.follow(index, *nearest);
    } else {
      staying.push_back(index);
    }
  }
  return twins;
}

ShadeSurvey survey_shades(const Palette& palette, const ColormapOptions& options) {
  constexpr double kPoor = 5, kUnusual = 1.25;
  const ShadeTargets targets(palette, options);
  std::vector<PoorShades> all;
  std::set<Srgb8> seen;  // A short palette is often padded to 256 with one colour.
  for (const std::uint8_t index :
       (colored_entries(palette) - palette.fullbright - palette.spare).indices()) {
    if (!seen.insert(palette[index]).second) continue;
    const PaletteScan scan(palette, shades_open_to(palette, index), options.metric);
    PoorShades& own = all.emplace_back(PoorShades{index});
    double worst = 0;
    for (int row = 1; row < options.shades; ++row) {
      const Srgb target = targets.of(index, darkness_at(row, options.shades, options));
      const double error = difference(target, palette[scan.nearest(target)]);
      own.mean_de2000 += error / (options.shades - 1);
      if (error > worst) own.lacks = to_srgb8(target);
      worst = std::max(worst, error);
    }
  }
  if (all.empty()) return {};
  std::ranges::stable_sort(all, std::greater(), &PoorShades::mean_de2000);
  const double typical = all[all.size() / 2].mean_de2000;
  std::erase_if(all, [&](const PoorShades& own) {
    return own.mean_de2000 <= std::max(kPoor, kUnusual * typical);
  });
  return {typical, all};
}

}  // namespace palkiln
