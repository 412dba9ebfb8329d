#pragma once

#include <vector>

#include "palkiln/colormap/lattice.h"

namespace palkiln {

/// What each two entries look like on a chessboard, where they mix in linear light. Thread-safe.
class Mixes {
 public:
  /// `entries` must outlive this.
  Mixes(const EntrySet& entries, Metric metric);

  /// The pairs worth trying for a cell, with their costs. An entry may pair with itself.
  /// `surcharges` are the cell's extra costs for entries that it does not prefer.
  std::vector<Choice> choices_for(const CellJudge& judge, const EntrySet::Costs& surcharges) const;

  /// One entry in both phases, priced as `choices_for` prices a pair.
  Choice unmixed(const CellJudge& judge, std::size_t position,
                 const EntrySet::Costs& surcharges) const;

 private:
  struct Mix {
    MetricPoint point;
    Choice choice;
    float level;  // The lightness, as `CellJudge::faults_of` takes it.
  };

  const Mix& mix_of(std::size_t one, std::size_t other) const {
    return mixes_[std::max(one, other)][std::min(one, other)];
  }

  // What an entry adds to the cost of any pair that it is in.
  float share_of(const CellJudge& judge, std::size_t position,
                 const EntrySet::Costs& surcharges) const;
  static Choice priced(const CellJudge& judge, const Mix& mix, float shares);

  const EntrySet& entries_;
  std::vector<std::vector<Mix>> mixes_;
};

/// What the eye makes of two colours on a chessboard.
inline LinearRgb mean_light(Srgb8 one, Srgb8 other) {
  const LinearRgb p = to_linear(one), q = to_linear(other);
  return {(p.r + q.r) / 2, (p.g + q.g) / 2, (p.b + q.b) / 2};
}

}  // namespace palkiln
