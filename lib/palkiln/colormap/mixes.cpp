#include "palkiln/colormap/mixes.h"

#include <algorithm>

#include "palkiln/base/parallel.h"
#include "palkiln/color/ciede2000.h"

namespace palkiln {
namespace {

// The eye does not blend a chessboard fully, so a pair also costs this share of the error that its
// two entries have alone.
constexpr float kGrainCost = 0.45;

// Pairs are formed among this many entries nearest to the target.
constexpr std::size_t kPartners = 20;

}  // namespace

Mixes::Mixes(const EntrySet& entries, Metric metric) : entries_(entries), mixes_(entries.size()) {
  parallel_for(entries.size(), [&](std::size_t one) {
    for (std::size_t other = 0; other <= one; ++other) {
      const bool is_lighter = entries.shade(one).lab.l > entries.shade(other).lab.l;
      const Choice light = single_choice(entries, is_lighter ? one : other, 0),
                   dark = single_choice(entries, is_lighter ? other : one, 0);
      const LinearRgb mean = mean_light(entries.color(one), entries.color(other));
      const Swatch swatch = Swatch::of(locate(metric, to_srgb(mean)), Shade(to_oklab(mean)),
                                       to_srgb(entries.color(light.light)));
      const LabPoint cielab = LabPoint::of(to_cielab(mean));
      mixes_[one].push_back({swatch,
                             cielab,

                             {light.light, dark.dark, 0, swatch.a, swatch.b, cielab.l,
                              light.light_level, dark.dark_level}});
    }
  });
}

float Mixes::share_of(const CellJudge& judge, std::size_t position,
                      const EntrySet::Costs& surcharges) const {
  const float error = judge.distance_to(entries_.point(position), entries_.cielab(position));
  return (kGrainCost * error + surcharges[position]) / 2;
}

Choice Mixes::priced(const CellJudge& judge, const Mix& mix, float shares) {
  Choice choice = mix.choice;
  choice.cost =
      judge.refined_cost(judge.cost_of(mix.swatch), mix.swatch.point, mix.cielab) + shares;
  return choice;
}

Choice Mixes::unmixed(const CellJudge& judge, std::size_t position,
                      const EntrySet::Costs& surcharges) const {
  return priced(judge, mix_of(position, position), 2 * share_of(judge, position, surcharges));
}

std::vector<Choice> Mixes::choices_for(const CellJudge& judge,
                                       const EntrySet::Costs& surcharges) const {
  std::vector<std::pair<float, std::size_t>> near(entries_.size());
  for (std::size_t i = 0; i < near.size(); ++i)
    near[i] = {judge.metric_distance(entries_.point(i)) + surcharges[i], i};
  const auto count = static_cast<std::ptrdiff_t>(std::min(kPartners, near.size()));
  std::ranges::nth_element(near, near.begin() + count - 1);
  near.resize(count);

  // Replace each entry's distance by what the entry adds to the cost of a pair.
  for (auto& [cost, i] : near) cost = share_of(judge, i, surcharges);
  std::vector<Choice> choices;
  choices.reserve(near.size() * (near.size() + 1) / 2);
  for (std::size_t i = 0; i < near.size(); ++i) {
    for (std::size_t j = 0; j <= i; ++j)
      choices.push_back(
          priced(judge, mix_of(near[i].second, near[j].second), near[i].first + near[j].first));
  }
  return choices;
}

}  // namespace palkiln
