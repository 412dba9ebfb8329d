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
  std::size_t size() const { return cielab_.size(); }
  Srgb8 color(std::size_t position) const { return palette_[scan_.entries()[position].index]; }
  /// In Oklab.
  float lightness(std::size_t position) const { return lightness_[position]; }
  const LabPoint& cielab(std::size_t position) const { return cielab_[position]; }
  Tint tint(std::size_t position) const {
    return {tint_a_[position], tint_b_[position], tint_chroma_[position]};
  }
  const MetricPoint& point(std::size_t position) const { return scan_.entries()[position].point; }

  /// The palette index at `position`. If several indices have that colour, an index that `cell`
  /// prefers.
  std::uint8_t index(std::size_t position, const CellAim& cell) const;

  /// What `cell` charges for the entries that it does not prefer.
  Costs preference_costs(const CellAim& cell) const;

  /// The position nearest to `target`, among the positions with the least surcharge. Ties go to the
  /// lowest position.
  std::size_t nearest(MetricPoint target, const Costs& surcharges = {}) const;

  /// What `judge` charges for each entry.
  Costs costs(const CellJudge& judge) const;

 private:
  // The first position of the least cost. Requires that no cost is negative.
  std::size_t cheapest(const Costs& costs) const;

  const Palette& palette_;
  PaletteScan scan_;
  std::vector<float> lightness_;
  // Pairs of a position and a further palette index that has the same colour.
  std::vector<std::pair<std::size_t, std::uint8_t>> twins_;
  std::vector<LabPoint> cielab_;
  // Each position's point, CIELAB colour and tint, as an array for each field, for vector code.
  Costs x_{}, y_{}, z_{}, l_{}, a_{}, b_{}, chroma_{}, level_{}, tint_a_{}, tint_b_{},
      tint_chroma_{};
};

}  // namespace palkiln
