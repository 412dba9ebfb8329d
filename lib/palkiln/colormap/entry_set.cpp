#include "palkiln/colormap/entry_set.h"

#include <algorithm>
#include <bit>
#include <limits>

#include "palkiln/color/ciede2000.h"
#include "palkiln/color/oklab.h"

namespace palkiln {

EntrySet::EntrySet(const Palette& palette, const IndexSet& allowed, Metric metric)
    : palette_(palette), scan_(palette, allowed, metric) {
  const Bytes indices = allowed.indices();
  for (const PaletteScan::Entry& entry : scan_.entries()) {
    const std::size_t i = size();
    const Srgb8 own = palette[entry.index];
    const LabPoint lab = cielab_.emplace_back(LabPoint::of(to_cielab(own)));
    lightness_.push_back(static_cast<float>(to_oklab(own).l));
    const Tint tint = Tint::of(to_oklab(own));
    tint_a_[i] = tint.a;
    tint_b_[i] = tint.b;
    tint_chroma_[i] = tint.chroma;
    level_[i] = static_cast<float>(100 * toe(to_oklab(own).l));
    x_[i] = entry.point.x;
    y_[i] = entry.point.y;
    z_[i] = entry.point.z;
    l_[i] = lab.l;
    a_[i] = lab.a;
    b_[i] = lab.b;
    chroma_[i] = lab.chroma;
    for (const std::uint8_t other : indices) {
      if (other > entry.index && palette[other] == own) twins_.emplace_back(i, other);
    }
  }
}

std::uint8_t EntrySet::index(std::size_t position, const CellAim& cell) const {
  const std::uint8_t first = scan_.entries()[position].index;
  if (cell.preference.entries.contains(first)) return first;
  for (const auto& [own, twin] : twins_) {
    if (own == position && cell.preference.entries.contains(twin)) return twin;
  }
  return first;
}

EntrySet::Costs EntrySet::preference_costs(const CellAim& cell) const {
  const auto& [entries, cost] = cell.preference;
  Costs costs{};
  if (cost == 0) return costs;
  for (std::size_t i = 0; i < size(); ++i)
    costs[i] = entries.contains(scan_.entries()[i].index) ? 0 : cost;
  for (const auto& [position, twin] : twins_) {
    if (entries.contains(twin)) costs[position] = 0;
  }
  return costs;
}

std::size_t EntrySet::nearest(MetricPoint target, const Costs& surcharges) const {
  constexpr float kFar = 1e6;
  Costs distances;
  for (int i = 0; i < kPaletteSize; ++i)
    distances[i] = squared_distance(target, {x_[i], y_[i], z_[i]});
  const float least_surcharge = surcharges[cheapest(surcharges)];
  for (int i = 0; i < kPaletteSize; ++i)
    distances[i] = surcharges[i] > least_surcharge ? kFar : distances[i];
  return cheapest(distances);
}

std::size_t EntrySet::cheapest(const Costs& costs) const {
  // Floats that are not negative sort as their bits do, and the compiler vectorizes a minimum of
  // integers, but not one of floats.
  std::int32_t least = std::numeric_limits<std::int32_t>::max();
  for (std::size_t i = 0; i < size(); ++i)
    least = std::min(least, std::bit_cast<std::int32_t>(costs[i]));
  return std::find(costs.begin(), costs.end(), std::bit_cast<float>(least)) - costs.begin();
}

EntrySet::Costs EntrySet::costs(const CellJudge& judge) const {
  Costs costs;
  for (int i = 0; i < kPaletteSize; ++i) {
    const LabPoint lab{l_[i], a_[i], b_[i], chroma_[i]};
    costs[i] = judge.distance_to({x_[i], y_[i], z_[i]}, lab) + judge.faults_of(lab, level_[i]) +
               judge.turn_of(tint(i)) + judge.hue_loss_of(tint(i));
  }
  return costs;
}

}  // namespace palkiln
