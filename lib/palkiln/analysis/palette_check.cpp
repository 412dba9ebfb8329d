#include "palkiln/analysis/palette_check.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <utility>

#include "palkiln/color/ciede2000.h"
#include "palkiln/colormap/shade_target.h"
#include "palkiln/quantize/matcher.h"
#include "palkiln/quantize/nearest.h"

namespace palkiln {
namespace {

double difference(Srgb first, Srgb8 second) {
  return ciede2000(to_cielab(first), to_cielab(second));
}

// Calls `use(index, target)` for each shaded cell.
template <class Use>
void for_each_shade(const Palette& palette, const ColormapOptions& options, Use use) {
  for (const std::uint8_t index : (palette.visible() - palette.fullbright).indices()) {
    for (int row = 1; row < options.shades; ++row)
      use(index, shade_target(palette[index], darkness_at(row, options.shades, options), options));
  }
}

}  // namespace

std::vector<IndexSet> find_duplicates(const Palette& palette) {
  std::map<Srgb8, IndexSet> by_color;
  for (const std::uint8_t index : palette.visible().indices())
    by_color[palette[index]].insert(index);
  std::vector<IndexSet> groups;
  for (const std::uint8_t index : palette.visible().indices()) {
    if (const IndexSet group = std::exchange(by_color[palette[index]], {}); group.size() > 1)
      groups.push_back(group);
  }
  return groups;
}

std::vector<NearDuplicate> find_near_duplicates(const Palette& palette) {
  const PaletteScan distinct(palette, palette.visible(), Metric::kEuclidean);
  std::vector<NearDuplicate> pairs;
  for (const auto& second : distinct.entries()) {
    for (const auto& first : distinct.entries()) {
      if (first.index == second.index) break;
      const double de2000 = difference(to_srgb(palette[first.index]), palette[second.index]);
      if (de2000 < 1) pairs.push_back({first.index, second.index, de2000});
    }
  }
  std::ranges::stable_sort(pairs, {}, &NearDuplicate::de2000);
  return pairs;
}

std::vector<PoorShades> find_poor_shades(const Palette& palette, const ColormapOptions& options) {
  constexpr double kPoor = 5;
  const PaletteScan scan(palette, palette.usable(), options.metric);
  std::array<double, kPaletteSize> totals{};
  for_each_shade(palette, options, [&](std::uint8_t index, Srgb target) {
    totals[index] += difference(target, palette[scan.nearest(target)]);
  });
  std::vector<PoorShades> poor;
  for (const std::uint8_t index : IndexSet::all().indices()) {
    if (const double mean = totals[index] / (options.shades - 1); mean > kPoor)
      poor.push_back({index, mean});
  }
  std::ranges::stable_sort(poor, std::greater(), &PoorShades::mean_de2000);
  return poor;
}

std::optional<Suggestion> suggest_color(const Palette& palette, const ColormapOptions& options) {
  struct Cell {
    Srgb8 color;
    MetricPoint point;
    float error;
  };
  const PaletteScan scan(palette, palette.usable(), options.metric);
  std::vector<Cell> cells;
  double total = 0;
  for_each_shade(palette, options, [&](std::uint8_t /*index*/, Srgb target) {
    const MetricPoint point = locate(options.metric, target);
    const float error =
        std::sqrt(squared_distance(point, locate(options.metric, palette[scan.nearest(point)])));
    cells.push_back({to_srgb8(target), point, error});
    total += error;
  });

  // The candidates are an even spread of the targets themselves.
  constexpr std::size_t kCandidates = 2000;
  std::optional<Suggestion> best;
  for (std::size_t i = 0; i < cells.size(); i += (cells.size() / kCandidates) | 1) {
    Suggestion candidate{cells[i].color};
    const MetricPoint point = locate(options.metric, candidate.color);
    for (const Cell& cell : cells) {
      const float squared = squared_distance(cell.point, point);
      if (squared >= cell.error * cell.error * 0.999F) continue;
      ++candidate.cells;
      candidate.error_percent += 100 * (cell.error - std::sqrt(squared)) / total;
    }
    if (candidate.error_percent > best.value_or(Suggestion{}).error_percent) best = candidate;
  }
  return best;
}

Coverage measure_coverage(const Palette& palette, const Histogram& histogram, Metric metric) {
  constexpr std::size_t kListed = 10;
  constexpr double kAlike = 6;
  const Matcher matcher(palette, palette.usable(), metric);
  Coverage coverage{palette.visible()};
  for (const WeightedColor& sample : histogram.colors()) {
    const Srgb8 color = to_srgb8(sample.color);
    coverage.unused.erase(matcher.nearest(color));
  }

  std::vector<ServedColor> all;
  for (const WeightedColor& sample : histogram.colors(4096)) {
    const Srgb8 color = to_srgb8(sample.color);
    const std::uint8_t index = matcher.nearest(color);
    all.push_back({color, index, static_cast<std::uint64_t>(sample.weight),
                   difference(to_srgb(color), palette[index])});
  }
  const auto harm = [](const ServedColor& served) {
    return static_cast<double>(served.pixels) * served.de2000;
  };
  std::ranges::stable_sort(all, std::greater(), harm);
  for (const ServedColor& served : all) {
    if (served.de2000 < 1) continue;
    const auto like = std::ranges::find_if(coverage.worst, [&](const ServedColor& listed) {
      return listed.index == served.index &&
             difference(to_srgb(listed.color), served.color) < kAlike;
    });
    if (like != coverage.worst.end()) {
      like->pixels += served.pixels;
    } else {
      coverage.worst.push_back(served);
    }
  }
  std::ranges::stable_sort(coverage.worst, std::greater(), harm);
  coverage.worst.resize(std::min(coverage.worst.size(), kListed));
  return coverage;
}

}  // namespace palkiln
