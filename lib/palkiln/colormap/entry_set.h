#pragma once

#include <array>
#include <vector>

#include "palkiln/base/bytes.h"
#include "palkiln/colormap/cell_judge.h"
#include "palkiln/quantize/nearest.h"

namespace palkiln {

/// The distinct colours that some columns may use, with what the solvers need to know of each. A
/// position here is not a palette index. Thread-safe.
class EntrySet {
 public:
  using Costs = std::array<float, kPaletteSize>;  ///< One for each position.

  EntrySet(const Palette& palette, const IndexSet& allowed, Metric metric);

  const PaletteScan& scan() const { return scan_; }
  std::size_t size() const { return shades_.size(); }
  Srgb8 color(std::size_t position) const { return palette_[scan_.entries()[position].index]; }
  const Shade& shade(std::size_t position) const { return shades_[position]; }
  const LabPoint& cielab(std::size_t position) const { return cielab_[position]; }
  const MetricPoint& point(std::size_t position) const { return scan_.entries()[position].point; }

  /// The palette index at `position`. If several indices have that colour, one that `cell` prefers.
  std::uint8_t index(std::size_t position, const CellAim& cell) const;

  /// What `cell` charges for the entries that it does not prefer.
  Costs preference_costs(const CellAim& cell) const;

  /// The position nearest to `target`, among the positions with the least surcharge. Ties go to the
  /// lowest.
  std::size_t nearest(MetricPoint target, const Costs& surcharges = {}) const;

  /// The first position of the least cost. Requires that no cost is negative.
  std::size_t cheapest(const Costs& costs) const;

  /// What `judge` charges for each entry.
  Costs costs(const CellJudge& judge) const;

 private:
  const Palette& palette_;
  PaletteScan scan_;
  std::vector<Shade> shades_;
  // Pairs of a position and a further palette index that has the same colour.
  std::vector<std::pair<std::size_t, std::uint8_t>> twins_;
  std::vector<LabPoint> cielab_;
  // Each position's Swatch, as an array for each field, for vector code.
  Costs x_{}, y_{}, z_{}, a_{}, b_{}, chroma_{}, lightness_{}, peak_{};
};

}  // namespace palkiln
