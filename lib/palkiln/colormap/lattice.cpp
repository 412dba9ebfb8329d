#include "palkiln/colormap/lattice.h"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "palkiln/color/oklab.h"

namespace palkiln {
namespace {

constexpr float kNoChoice = 1e7, kWrongWayCost = 1e4;

// The weights were searched for on six palettes, against the figures in docs/shading.md.

// From row to row. A jump in (a, b) of kPlainJump begins to be seen as another colour, and beyond a
// further kJumpSpan it looks no worse. A large drop in lightness costs its square.
constexpr float kJumpCost = 1, kPlainJump = 6, kJumpSpan = 6, kPlainJumpCost = 7;
constexpr float kLightJumpCost = 0.17, kLargeDrop = 6, kDropCost = 0.46;

// Between colours that meet. A drift in (a, b) of more than kPlainSpeckle is seen as speckle.
constexpr float kDriftCost = 0.34, kPlainSpeckle = 6, kSpeckleCost = 31;
constexpr float kLightDriftCost = 0.055, kLostEdgeCost = 62;

}  // namespace

Choice single_choice(const EntrySet& entries, std::size_t position, float cost) {
  const auto own = static_cast<std::uint8_t>(position);
  return {own,
          own,
          cost,
          entries.cielab(position),
          entries.lightness(position),
          entries.lightness(position)};
}

Lattice::Lattice(const ColumnAim& aim)
    : follows_start_(aim.follows_start),
      sign_(static_cast<float>(direction_from(aim.start, aim.last_lightness))) {
  start_.light_level[0] = start_.dark_level[0] = static_cast<float>(to_oklab(aim.start).l);
  cells_.reserve(aim.cells.size());
}

void Lattice::add_cell(const LabPoint& target, const Choice& chosen, std::vector<Choice>& choices) {
  std::erase_if(choices, [&](const Choice& other) {
    return other.light == chosen.light && other.dark == chosen.dark;
  });
  const int others = std::min<int>(kWidth - 1, static_cast<int>(choices.size()));
  std::ranges::partial_sort(choices, choices.begin() + others, {}, [](const Choice& own) {
    return std::tuple(own.cost, own.light, own.dark);
  });

  Cell& cell = cells_.emplace_back();
  cell.target = target;
  cell.count = 1 + others;
  cell.cost.fill(kNoChoice);
  for (int i = 0; i < cell.count; ++i) {
    const Choice& choice = cell.choices[i] = i == 0 ? chosen : choices[i - 1];
    cell.cost[i] = choice.cost;
    cell.error_l[i] = choice.shown.l - target.l;
    cell.error_a[i] = choice.shown.a - target.a;
    cell.error_b[i] = choice.shown.b - target.b;
    cell.light_level[i] = choice.light_level;
    cell.dark_level[i] = choice.dark_level;
  }
  shown_.push_back(shown_by(cell));
}

Lattice::Shown Lattice::shown_by(const Cell& cell) {
  const int i = cell.chosen;
  return {cell.target.l, cell.error_l[i], cell.error_a[i], cell.error_b[i]};
}

// The cost of the step from the choice `from` of the cell `above` to each choice of `cell`. Neither
// phase may turn back in lightness, or its pixels would light up as the wall darkens.
Lattice::Costs Lattice::steps_to(const Cell& cell, const Cell& above, int from) const {
  const float l = above.error_l[from], a = above.error_a[from], b = above.error_b[from];
  const float light = above.light_level[from], dark = above.dark_level[from], sign = sign_;
  Costs steps;
  for (int to = 0; to < kWidth; ++to) {
    const float da = cell.error_a[to] - a, db = cell.error_b[to] - b;
    const float jump = std::sqrt(da * da + db * db), drop = std::abs(cell.error_l[to] - l);
    const float large = above_zero(drop - kLargeDrop);
    const float back = above_zero(sign * (light - cell.light_level[to])) +
                       above_zero(sign * (dark - cell.dark_level[to]));
    steps[to] = kJumpCost * jump +
                kPlainJumpCost *
                    (above_zero(jump - kPlainJump) - above_zero(jump - kPlainJump - kJumpSpan)) +
                kLightJumpCost * drop + kDropCost * large * large + (back > 0 ? kWrongWayCost : 0);
  }
  return steps;
}

void Lattice::add_meeting(Costs& costs, const Cell& cell, const Shown& other, float weight,
                          Strictness strictness) {
  const float l = other.error_l, a = other.error_a, b = other.error_b;
  const float edge = cell.target.l - other.target_l;
  const float lost_cost =
      std::abs(edge) < kVisibleEdge ? 0 : kLostEdgeCost * strictness.edges * weight;
  const float drift_weight = weight * strictness.hues, way = edge < 0 ? -1 : 1;
  Costs sums = costs;
  for (int i = 0; i < kWidth; ++i) {
    const float dl = cell.error_l[i] - l, da = cell.error_a[i] - a, db = cell.error_b[i] - b;
    const float drift = std::sqrt(da * da + db * db);
    // The cost of speckle comes in over two units, so that there is no cliff to sit on.
    const float speckle =
        (above_zero(drift - kPlainSpeckle) - above_zero(drift - kPlainSpeckle - 2)) / 2;
    sums[i] += drift_weight *
                   (kDriftCost * drift + kSpeckleCost * speckle + kLightDriftCost * std::abs(dl)) +
               (way * (edge + dl) < 0.01F ? lost_cost : 0);
  }
  costs = sums;
}

std::vector<int> Lattice::cheapest_path(std::span<const Lattice> columns,
                                        std::span<const Neighbor> neighbors,
                                        Strictness strictness) const {
  Costs reached = follows_start_ ? steps_to(cells_[0], start_, 0) : Costs{};
  std::vector<std::array<int, kWidth>> came_from(rows());
  for (std::size_t row = 0;; ++row) {
    const Cell& cell = cells_[row];
    Costs total = cell.cost;
    for (const auto [other, weight] : neighbors)
      add_meeting(total, cell, columns[other].shown_[row], weight, strictness);
    const float least = std::ranges::min(reached);
    for (int i = 0; i < kWidth; ++i) total[i] += reached[i] - least;
    reached = total;
    if (row + 1 == rows()) break;

    reached.fill(kNoChoice);
    std::array<int, kWidth> origins{};
    for (int from = 0; from < cell.count; ++from) {
      const Costs steps = steps_to(cells_[row + 1], cell, from);
      for (int to = 0; to < kWidth; ++to) {
        const float cost = total[from] + steps[to];
        origins[to] = cost < reached[to] ? from : origins[to];
        reached[to] = cost < reached[to] ? cost : reached[to];
      }
    }
    came_from[row + 1] = origins;
  }
  std::vector<int> path(rows());
  int chosen = static_cast<int>(std::ranges::min_element(reached) - reached.begin());
  for (std::size_t row = rows(); row-- > 0; chosen = came_from[row][chosen]) path[row] = chosen;
  return path;
}

void Lattice::choose(std::span<const int> path) {
  for (std::size_t row = 0; row < rows(); ++row) {
    cells_[row].chosen = path[row];
    shown_[row] = shown_by(cells_[row]);
  }
}

}  // namespace palkiln
