#pragma once

#include <array>
#include <span>
#include <vector>

#include "palkiln/colormap/entry_set.h"

namespace palkiln {

/// One way to fill a cell: an entry for each phase. With one phase the two are the same.
struct Choice {
  std::uint8_t light = 0, dark = 0;  ///< Positions in an EntrySet.
  float cost = 0;
  float a = 0, b = 0;                     ///< Oklab a and b of the two entries' mix.
  float cie_lightness = 0;                ///< The CIELAB lightness of the mix.
  float light_level = 0, dark_level = 0;  ///< The Oklab lightness of each entry.
};

/// A column cut down to a few good choices for each cell, so that it can be solved again and again
/// as its neighbours change.
class Lattice {
 public:
  static constexpr int kWidth = 16;  ///< The most choices that a cell has.
  using Costs = std::array<float, kWidth>;

  explicit Lattice(const ColumnAim& aim);

  /// Adds the next cell, with the cheapest of `choices`. `chosen` is always kept, so the lattice
  /// always holds a path whose lightness never turns back.
  void add_cell(const Choice& chosen, std::vector<Choice>& choices);

  std::size_t rows() const { return cells_.size(); }
  const Choice& chosen(std::size_t row) const { return cells_[row].choices[cells_[row].chosen]; }

  /// The CIELAB lightness of each choice in `row`.
  const Costs& cie_lightness(std::size_t row) const { return cells_[row].cie_lightness; }

  /// Chooses the cheapest path, with `extra` costs for each row. Returns true if a cell has
  /// changed.
  bool solve(std::span<const Costs> extra);

 private:
  struct Cell {
    std::array<Choice, kWidth> choices;
    // `choices` again, as an array for each field, for vector code.
    Costs cost{}, a{}, b{}, cie_lightness{}, light_level{}, dark_level{};
    int count = 0;
    int chosen = 0;
  };

  Costs steps_to(const Cell& cell, const Choice& from) const;

  std::vector<Cell> cells_;
  Choice start_;
  bool follows_start_;
  float sign_;
};

/// The choice of one entry for both phases.
Choice single_choice(const EntrySet& entries, std::size_t position, float cost);

}  // namespace palkiln
