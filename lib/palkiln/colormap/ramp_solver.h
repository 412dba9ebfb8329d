#pragma once

#include <array>
#include <span>
#include <vector>

#include "palkiln/base/bytes.h"
#include "palkiln/colormap/shade_faults.h"
#include "palkiln/colormap/shade_target.h"
#include "palkiln/quantize/nearest.h"

namespace palkiln {

/// Chooses a colormap column as a whole: the cheapest path through (row, entry), where a cell costs
/// its distance from the target plus penalties for the faults of shade_faults.h, and a step costs
/// its jump in hue. Lightness moves in one direction only, unless no entry lies that way.
/// Thread-safe.
class RampSolver {
 public:
  /// Chooses among the entries of `scan`, by its metric.
  RampSolver(const Palette& palette, const PaletteScan& scan, Srgb8 fade);

  /// An entry for each of `targets`, which lead from `start` toward `last_lightness`. No entry
  /// passes that.
  Bytes solve(Srgb8 start, std::span<const Srgb> targets, double last_lightness) const;

 private:
  using Costs = std::array<float, kPaletteSize>;  // One for each entry.

  Costs step_costs(const Shade& from, Direction direction) const;
  void add_cell_costs(Srgb target, float progress, Direction direction, Costs& costs) const;

  Metric metric_;
  bool is_foggy_;
  Bytes indices_;
  std::vector<Shade> shades_;
  Costs x_{}, y_{}, z_{};  // The entries again, laid out for the compiler to vectorize.
  Costs a_{}, b_{}, chroma_{}, lightness_{}, peak_{};
  std::vector<Costs> steps_to_darker_, steps_to_lighter_;  // `[from][to]`
};

}  // namespace palkiln
