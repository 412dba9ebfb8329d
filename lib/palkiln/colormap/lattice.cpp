#include "palkiln/colormap/lattice.h"

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

namespace palkiln {
namespace {

constexpr float kNoChoice = 1e6;
// About half of CellJudge::kJumpCost, since the ramp solver has already settled the column's hue.
constexpr float kJumpCost = 1.8;

}  // namespace

Choice single_choice(const EntrySet& entries, std::size_t position, float cost) {
  const Oklab& color = entries.shade(position).lab;
  const auto own = static_cast<std::uint8_t>(position);
  const auto level = static_cast<float>(color.l);
  return {own,
          own,
          cost,
          static_cast<float>(color.a),
          static_cast<float>(color.b),
          entries.cielab(position).l,
          level,
          level};
}

Lattice::Lattice(const ColumnAim& aim)
    : follows_start_(aim.follows_start),
      sign_(static_cast<float>(direction_from(aim.start, aim.last_lightness))) {
  const Oklab start = to_oklab(aim.start);
  start_ = {.a = static_cast<float>(start.a),
            .b = static_cast<float>(start.b),
            .light_level = static_cast<float>(start.l),
            .dark_level = static_cast<float>(start.l)};
}

void Lattice::add_cell(const Choice& chosen, std::vector<Choice>& choices) {
  std::erase_if(choices, [&](const Choice& other) {
    return other.light == chosen.light && other.dark == chosen.dark;
  });
  const int others = std::min<int>(kWidth - 1, static_cast<int>(choices.size()));
  std::ranges::partial_sort(choices, choices.begin() + others, {}, [](const Choice& own) {
    return std::tuple(own.cost, own.light, own.dark);
  });
  Cell& cell = cells_.emplace_back();
  cell.count = 1 + others;
  cell.cost.fill(kNoChoice);
  for (int i = 0; i < cell.count; ++i) {
    const Choice& choice = cell.choices[i] = i == 0 ? chosen : choices[i - 1];
    cell.cost[i] = choice.cost;
    cell.a[i] = choice.a;
    cell.b[i] = choice.b;
    cell.cie_lightness[i] = choice.cie_lightness;
    cell.light_level[i] = choice.light_level;
    cell.dark_level[i] = choice.dark_level;
  }
}

// Neither phase may turn back, or its pixels would light up as the wall darkens.
Lattice::Costs Lattice::steps_to(const Cell& cell, const Choice& from) const {
  Costs steps;
  for (int to = 0; to < kWidth; ++to) {
    const float da = cell.a[to] - from.a, db = cell.b[to] - from.b;
    const float back = std::max(sign_ * (from.light_level - cell.light_level[to]),
                                sign_ * (from.dark_level - cell.dark_level[to]));
    steps[to] = kJumpCost * std::sqrt(da * da + db * db) +
                (back > 0 ? CellJudge::kWrongWayCost * (1 + back) : 0);
  }
  return steps;
}

bool Lattice::solve(std::span<const Costs> extra) {
  std::vector<std::array<int, kWidth>> came_from(rows());
  Costs total = follows_start_ ? steps_to(cells_[0], start_) : Costs{};
  for (std::size_t row = 0; row < rows(); ++row) {
    const Cell& cell = cells_[row];
    const float least = std::ranges::min(total);
    for (int i = 0; i < kWidth; ++i) total[i] += cell.cost[i] + extra[row][i] - least;
    if (row + 1 == rows()) break;

    Costs reached;
    reached.fill(kNoChoice);
    std::array<int, kWidth> origins{};
    // A path is dropped if the best path could jump to its choice for less.
    const auto best = static_cast<int>(std::ranges::min_element(total) - total.begin());
    const Costs from_best = steps_to(cell, cell.choices[best]);
    for (int from = 0; from < cell.count; ++from) {
      if (total[from] > total[best] + from_best[from]) continue;
      const Costs steps = steps_to(cells_[row + 1], cell.choices[from]);
      for (int to = 0; to < kWidth; ++to) {
        const float cost = total[from] + steps[to];
        origins[to] = cost < reached[to] ? from : origins[to];
        reached[to] = std::min(reached[to], cost);
      }
    }
    came_from[row + 1] = origins;
    total = reached;
  }

  bool has_changed = false;
  int chosen = static_cast<int>(std::ranges::min_element(total) - total.begin());
  for (std::size_t row = rows(); row-- > 0; chosen = came_from[row][chosen])
    has_changed = std::exchange(cells_[row].chosen, chosen) != chosen || has_changed;
  return has_changed;
}

}  // namespace palkiln
