// The ramp solver's objective. A choice's *error* is its CIELAB colour less the cell's target.
//   - A cell costs what CellJudge says.
//   - Two rows of a column cost the jump in its error, which a player sees as a band or a ring.
//   - Two colours that meet cost the difference between their errors, which is speckle, and more
//     if the edge between them is lost.

#pragma once

#include <array>
#include <span>
#include <vector>

#include "palkiln/colormap/entry_set.h"
#include "palkiln/colormap/neighbors.h"
#include "palkiln/colormap/shade_target.h"

namespace palkiln {

/// One way to fill a cell: an entry for each phase. With one phase the two are the same.
struct Choice {
  std::uint8_t light = 0, dark = 0;  ///< Positions in an EntrySet.
  float cost = 0;
  LabPoint shown;                         ///< The mix of the two.
  float light_level = 0, dark_level = 0;  ///< The Oklab lightness of each.
};

/// The choice of one entry for both phases.
Choice single_choice(const EntrySet& entries, std::size_t position, float cost);

/// Factors on the costs between colours that meet: on their drifting apart, and on the loss of the
/// edge between them.
struct Strictness {
  float hues = 0, edges = 0;
};

/// A column cut down to a few good choices for each cell, so that it can be solved again and again
/// as its neighbours change.
class Lattice {
 public:
  static constexpr int kWidth = 20;  ///< The most choices that a cell has.

  explicit Lattice(const ColumnAim& aim);

  /// Adds the next cell, with `chosen` and the cheapest few of `choices`. `chosen` is always kept,
  /// so that the lattice can hold a path whose lightness never turns back.
  void add_cell(const LabPoint& target, const Choice& chosen, std::vector<Choice>& choices);

  std::size_t rows() const { return cells_.size(); }
  const Choice& chosen(std::size_t row) const { return cells_[row].choices[cells_[row].chosen]; }

  /// The cheapest path, as the number of a choice for each row. The cost counts what this column's
  /// `neighbors` have chosen so far in `columns`.
  std::vector<int> cheapest_path(std::span<const Lattice> columns,
                                 std::span<const Neighbor> neighbors, Strictness strictness) const;

  void choose(std::span<const int> path);

 private:
  using Costs = std::array<float, kWidth>;

  struct Cell {
    LabPoint target;
    std::array<Choice, kWidth> choices;
    // `choices` again, as an array for each field, for vector code. An error is the choice's colour
    // less the target.
    Costs cost{}, error_l{}, error_a{}, error_b{}, light_level{}, dark_level{};
    int count = 0;
    int chosen = 0;
  };

  // What the neighbours read of a cell. It is kept apart, so that it stays in the processor's
  // cache.
  struct Shown {
    float target_l = 0, error_l = 0, error_a = 0, error_b = 0;
  };

  static Shown shown_by(const Cell& cell);
  Costs steps_to(const Cell& cell, const Cell& above, int from) const;
  static void add_meeting(Costs& costs, const Cell& cell, const Shown& other, float weight,
                          Strictness strictness);

  std::vector<Cell> cells_;
  std::vector<Shown> shown_;
  Cell start_;
  bool follows_start_;
  float sign_;
};

}  // namespace palkiln
