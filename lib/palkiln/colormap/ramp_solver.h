#pragma once

#include <span>
#include <vector>

#include "palkiln/colormap/entry_set.h"

namespace palkiln {

/// Chooses a colormap column as a whole: the cheapest path through (row, entry), where a step costs
/// its jump in hue. Lightness moves in one direction only, unless no entry lies that way.
/// Thread-safe.
class RampSolver {
 public:
  using Costs = EntrySet::Costs;

  /// `entries` must outlive this.
  explicit RampSolver(const EntrySet& entries);

  /// A position in the EntrySet for each cell of `aim`. `cell_costs` has one Costs for each cell.
  Bytes solve(const ColumnAim& aim, std::span<const Costs> cell_costs) const;

 private:
  Costs step_costs(const Shade& from, Direction direction) const;

  const EntrySet& entries_;
  std::vector<Costs> steps_to_darker_, steps_to_lighter_;  // `[from][to]`
};

/// What a cell costs for being beyond the lightness at which its column is to end.
inline float overshoot_cost(const ColumnAim& aim, Direction direction, double lightness) {
  return static_cast<int>(direction) * (lightness - aim.last_lightness) > 0
             ? CellJudge::kWrongWayCost
             : 0;
}

}  // namespace palkiln
