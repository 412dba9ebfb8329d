#include "palkiln/colormap/mixes.h"

#include <algorithm>

#include "palkiln/base/parallel.h"
#include "palkiln/color/ciede2000.h"

namespace palkiln {
namespace {

// The eye does not blend a chessboard fully, so a pair also costs this share of the error that its
// two entries have alone.
constexpr float kGrainCost = 0.6;

// An entry of another hue shows as specks in a mix, so it pays this many times its usual cost.
constexpr float kMixTurn = 2.5;
// Pairs are formed among this many entries nearest to the target. Where even the nearest is far
// off, twice as many are tried, so that a red that is too vivid can find a grey to make a rose
// with.
constexpr std::size_t kPartners = 20;
constexpr float kFarOff = 5;

}  // namespace

Mixes::Mixes(const EntrySet& entries, Metric metric) : entries_(entries), mixes_(entries.size()) {
  parallel_for(entries.size(), [&](std::size_t one) {
    for (std::size_t other = 0; other <= one; ++other) {
      const bool is_lighter = entries.lightness(one) > entries.lightness(other);
      const Choice light = single_choice(entries, is_lighter ? one : other, 0),
                   dark = single_choice(entries, is_lighter ? other : one, 0);
      const LinearRgb mean = mean_light(entries.color(one), entries.color(other));
      mixes_[one].push_back({locate(metric, to_srgb(mean)),
                             {light.light, dark.dark, 0, LabPoint::of(to_cielab(mean)),
                              light.light_level, dark.dark_level},
                             static_cast<float>(100 * toe(to_oklab(mean).l))});
    }
  });
}

float Mixes::share_of(const CellJudge& judge, std::size_t position,
                      const EntrySet::Costs& surcharges) const {
  const float error = judge.distance_to(entries_.point(position), entries_.cielab(position));
  return (kGrainCost * error + kMixTurn * judge.turn_of(entries_.tint(position)) +
          surcharges[position]) /
         2;
}

Choice Mixes::priced(const CellJudge& judge, const Mix& mix, float shares) {
  Choice choice = mix.choice;
  choice.cost = judge.distance_to(mix.point, choice.shown) +
                judge.faults_of(choice.shown, mix.level) + shares;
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
    near[i] = {judge.distance_to(entries_.point(i), entries_.cielab(i)) + surcharges[i], i};
  const std::size_t partners = std::ranges::min(near).first > kFarOff ? 2 * kPartners : kPartners;
  const auto count = static_cast<std::ptrdiff_t>(std::min(partners, near.size()));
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
