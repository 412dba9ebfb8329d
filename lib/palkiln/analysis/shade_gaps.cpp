// Colours are chosen greedily from an even spread of the shades themselves. Each is then moved in
// small steps for as long as that helps, and exchanged for the best remaining candidate if that
// helps more.

#include "palkiln/analysis/shade_gaps.h"

#include <algorithm>
#include <limits>
#include <queue>

#include "palkiln/base/parallel.h"
#include "palkiln/color/near_difference.h"
#include "palkiln/colormap/shade_target.h"
#include "palkiln/palette/ramps.h"
#include "palkiln/quantize/nearest.h"

namespace palkiln {
namespace {

constexpr std::size_t kCandidates = 2000, kRoughCandidates = 100;
constexpr int kMostRows = 32, kRoughRows = 8;
constexpr int kLeapRounds = 4;
// A leap exchanges a chosen colour for the best remaining candidate, and costs a look at every
// candidate.
constexpr std::size_t kMostLeaps = 48;

// A colour, in the metric that it is matched by and in the CIELAB that it is judged by.
struct Color {
  Color(Srgb8 own, Metric metric)
      : value(own), point(locate(metric, own)), lab(LabPoint::of(to_cielab(own))) {}

  Srgb8 value;
  MetricPoint point;
  LabPoint lab;
};

struct WantedShade {
  Srgb target;
  MetricPoint point;
  NearDifference difference;
  float weight;
  std::uint8_t column;
};

// For each shade, the distance to the nearest of the colours offered so far, and that colour's
// error.
class Service {
 public:
  explicit Service(const std::vector<WantedShade>& shades)
      : shades_(&shades),
        distances_(shades.size(), std::numeric_limits<float>::max()),
        errors_(shades.size(), kUnserved) {}

  void offer(const Color& color, const IndexSet& columns = IndexSet::all()) {
    for_each_won(color, [&](std::size_t i, float distance, float error) {
      if (!columns.contains((*shades_)[i].column)) return;
      distances_[i] = distance;
      errors_[i] = error;
    });
  }

  double gain_of(const Color& color) const {
    double gain = 0;
    for_each_won(color, [&](std::size_t i, float /*distance*/, float error) {
      gain += (*shades_)[i].weight * (errors_[i] - error);
    });
    return gain;
  }

  double mean_error() const {
    double total = 0, weight = 0;
    for (std::size_t i = 0; i < errors_.size(); ++i) {
      total += (*shades_)[i].weight * errors_[i];
      weight += (*shades_)[i].weight;
    }
    return weight == 0 ? 0 : total / weight;
  }

  int count_nearer_than(const Service& other) const {
    int count = 0;
    for (std::size_t i = 0; i < distances_.size(); ++i)
      count += distances_[i] < other.distances_[i] ? 1 : 0;
    return count;
  }

 private:
  static constexpr float kUnserved = 100;

  template <class Use>
  void for_each_won(const Color& color, Use use) const {
    for (std::size_t i = 0; i < distances_.size(); ++i) {
      const WantedShade& shade = (*shades_)[i];
      const float distance = squared_distance(shade.point, color.point);
      if (distance < distances_[i]) use(i, distance, shade.difference.to(color.lab));
    }
  }

  const std::vector<WantedShade>* shades_;
  std::vector<float> distances_, errors_;
};

std::vector<WantedShade> shades_of(const Palette& palette, const EntryWeights& weights,
                                   std::span<const ColormapOptions> colormaps, int most_rows) {
  const IndexSet drawn =
      palette.visible() - palette.fullbright - uncovered_entries(palette) - palette.spare;
  std::vector<WantedShade> shades;
  for (const ColormapOptions& options : colormaps) {
    const int rows = std::min(options.shades, most_rows);
    const ShadeTargets targets(palette, options);
    for (const std::uint8_t index : drawn.indices()) {
      for (int row = 0; row < rows && weights[index] > 0; ++row) {
        const Srgb target = targets.of(index, darkness_at(row, rows, options));
        shades.push_back({target, locate(colormaps[0].metric, target),
                          NearDifference(to_cielab(target)),
                          static_cast<float>(weights[index] * most_rows / rows), index});
      }
    }
  }
  return shades;
}

std::vector<double> gains_of(const std::vector<Color>& candidates, const Service& service) {
  std::vector<double> gains(candidates.size());
  parallel_for(gains.size(), [&](std::size_t i) { gains[i] = service.gain_of(candidates[i]); });
  return gains;
}

// A candidate's gain can only fall as other candidates are chosen, so most gains need not be worked
// out again.
std::vector<Color> choose_greedily(const std::vector<Color>& candidates, Service service,
                                   std::size_t count) {
  std::priority_queue<std::pair<double, std::size_t>> queue;
  for (const double gain : gains_of(candidates, service)) queue.emplace(gain, queue.size());

  std::vector<Color> chosen;
  while (chosen.size() < count && !queue.empty() && queue.top().first > 0) {
    const std::size_t best = queue.top().second;
    queue.pop();
    const double gain = service.gain_of(candidates[best]);
    if (gain <= 0 || (!queue.empty() && gain < queue.top().first)) {
      queue.emplace(gain, best);
      continue;
    }
    service.offer(chosen.emplace_back(candidates[best]));
  }
  return chosen;
}

Color climb(Color color, const Service& service, Metric metric) {
  constexpr std::array<std::array<int, 3>, 4> kWays = {
      {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {1, 1, 1}}};
  double gain = service.gain_of(color);
  for (const int step : {4, -4, 1, -1}) {
    for (const auto& way : kWays) {
      while (true) {
        const Srgb from = to_srgb(color.value);
        const Color next(
            to_srgb8(Srgb{from.r + step * way[0], from.g + step * way[1], from.b + step * way[2]}),
            metric);
        const double next_gain = service.gain_of(next);
        if (next_gain <= gain || next.value == kKeyPink) break;
        color = next;
        gain = next_gain;
      }
    }
  }
  return color;
}

void refine(std::vector<Color>& chosen, const std::vector<Color>& candidates, const Service& fixed,
            Metric metric) {
  const bool may_leap = chosen.size() * kLeapRounds <= 2 * kMostLeaps;
  for (int round = 0; round < (may_leap ? kLeapRounds : 1); ++round) {
    Service earlier = fixed;
    for (std::size_t i = 0; i < chosen.size(); ++i) {
      Service others = earlier;
      for (const Color& later : std::span(chosen).subspan(i + 1)) others.offer(later);
      chosen[i] = climb(chosen[i], others, metric);
      if (may_leap && round % 2 == 1) {
        const std::vector<double> gains = gains_of(candidates, others);
        const Color leap =
            climb(candidates[std::ranges::max_element(gains) - gains.begin()], others, metric);
        if (others.gain_of(leap) > others.gain_of(chosen[i])) chosen[i] = leap;
      }
      earlier.offer(chosen[i]);
    }
  }
}

GapFilling fill_gaps(const Palette& palette, const IndexSet& spare, std::size_t count,
                     const std::vector<WantedShade>& shades, Metric metric, bool is_rough) {
  const auto service_without = [&](const IndexSet& gone) {
    Service service(shades);
    for (const std::uint8_t index : (palette.usable() - gone).indices())
      service.offer({palette[index], metric});
    for (const std::uint8_t index : palette.reserved.indices()) {
      if (const IndexSet own = shades_open_to(palette, index) - palette.usable();
          own.contains(index))
        service.offer({palette[index], metric}, own);
    }
    return service;
  };
  std::vector<Color> candidates;
  for (std::size_t i = 0; i < shades.size();
       i += (shades.size() / (is_rough ? kRoughCandidates : kCandidates)) | 1) {
    if (const Srgb8 color = to_srgb8(shades[i].target); color != kKeyPink)
      candidates.emplace_back(color, metric);
  }

  Service service = service_without(spare);
  std::vector<Color> chosen = choose_greedily(candidates, service, count);
  if (!is_rough) refine(chosen, candidates, service, metric);

  GapFilling filling;
  for (const Color& color : chosen) {
    service.offer(color);
    filling.colors.push_back(color.value);
  }
  const Service before = service_without({});
  filling.cells = service.count_nearer_than(before);
  filling.error_before = before.mean_error();
  filling.error_after = service.mean_error();
  return filling;
}

}  // namespace

GapFilling fill_shade_gaps(const Palette& palette, const IndexSet& spare, std::size_t count,
                           const EntryWeights& weights,
                           std::span<const ColormapOptions> colormaps) {
  return fill_gaps(palette, spare, count, shades_of(palette, weights, colormaps, kMostRows),
                   colormaps[0].metric, false);
}

GapFilling estimate_shade_gaps(const Palette& palette, std::size_t count,
                               const ColormapOptions& options) {
  return fill_gaps(palette, {}, count,
                   shades_of(palette, even_weights(), {&options, 1}, kRoughRows), options.metric,
                   true);
}

EntryWeights even_weights() {
  EntryWeights weights{};
  weights.fill(1);
  return weights;
}

}  // namespace palkiln
