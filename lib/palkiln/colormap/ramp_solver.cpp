#include "palkiln/colormap/ramp_solver.h"

#include <algorithm>
#include <functional>

namespace palkiln {
namespace {

constexpr float kBeam = 0.5;  // A path this far behind the best is dropped.

}  // namespace

RampSolver::RampSolver(const EntrySet& entries) : entries_(entries) {
  for (std::size_t from = 0; from < entries.size(); ++from) {
    steps_to_darker_.push_back(step_costs(entries.shade(from), Direction::kDarker));
    steps_to_lighter_.push_back(step_costs(entries.shade(from), Direction::kLighter));
  }
}

RampSolver::Costs RampSolver::step_costs(const Shade& from, Direction direction) const {
  Costs costs{};
  for (std::size_t i = 0; i < entries_.size(); ++i) {
    const double back = static_cast<int>(direction) * (from.lab.l - entries_.shade(i).lab.l);
    costs[i] = CellJudge::kJumpCost * hue_jump(from, entries_.shade(i)) +
               (back > 0 ? CellJudge::kWrongWayCost * (1 + back) : 0);
  }
  return costs;
}

Bytes RampSolver::solve(const ColumnAim& aim, std::span<const Costs> cell_costs) const {
  const Direction direction = direction_from(aim.start, aim.last_lightness);
  const auto& steps = direction == Direction::kDarker ? steps_to_darker_ : steps_to_lighter_;
  const std::size_t count = entries_.size();

  Costs overshoot{};
  for (std::size_t i = 0; i < count; ++i)
    overshoot[i] = overshoot_cost(aim, direction, entries_.shade(i).lab.l);

  // totals[row][entry] is what the cheapest path to that cell costs more than the row's best.
  std::vector<Costs> totals(cell_costs.size());
  Costs reached = aim.follows_start ? step_costs(Shade(to_oklab(aim.start)), direction) : Costs{};
  for (std::size_t row = 0; row < cell_costs.size(); ++row) {
    Costs& total = totals[row];
    std::ranges::transform(reached, overshoot, total.begin(), std::plus());
    std::ranges::transform(total, cell_costs[row], total.begin(), std::plus());
    const std::size_t best = entries_.cheapest(total);
    const float least = total[best];
    for (float& cost : total) cost -= least;

    // A path is dropped if it is far behind, or if the best path could jump to its entry for less.
    reached = steps[best];
    for (std::size_t from = 0; from < count; ++from) {
      const float so_far = total[from];
      if (so_far > kBeam || so_far >= steps[best][from]) continue;
      for (int to = 0; to < kPaletteSize; ++to)
        reached[to] = std::min(reached[to], so_far + steps[from][to]);
    }
  }

  Bytes column(cell_costs.size());
  for (std::size_t row = cell_costs.size(); row-- > 0;) {
    const std::size_t chosen = entries_.cheapest(totals[row]);
    column[row] = chosen;
    for (std::size_t from = 0; from < count && row > 0; ++from)
      totals[row - 1][from] += steps[from][chosen];
  }
  return column;
}

}  // namespace palkiln
