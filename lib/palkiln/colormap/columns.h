#pragma once

#include <functional>
#include <optional>
#include <span>

#include "palkiln/base/bytes.h"
#include "palkiln/colormap/ramp_solver.h"
#include "palkiln/colormap/shade_target.h"
#include "palkiln/quantize/nearest.h"

namespace palkiln {

// What every layout of shade table is built from.

/// Chooses the entries of a column with the solver that the options name. Thread-safe.
class ColumnSolver {
 public:
  ColumnSolver(const Palette& palette, const IndexSet& allowed, const ColormapOptions& options);

  /// An entry for each of `targets`, which lead from `start` toward `last_lightness`.
  Bytes solve(Srgb8 start, std::span<const Srgb> targets, double last_lightness) const;

 private:
  PaletteScan scan_;
  std::optional<RampSolver> ramp_;
};

/// A table in which every index maps to itself.
Colormap identity_table(int rows);

/// `base` with `columns` taken from `rebuilt`. Rows that only `base` has stay as they are.
Colormap replace_columns(Colormap base, const Colormap& rebuilt, const IndexSet& columns);

/// Calls `fill`, in parallel, for each index that is shaded, with the solver for its ramp.
void for_each_column(const Palette& palette, const ColormapOptions& options,
                     const std::function<void(std::uint8_t, const ColumnSolver&)>& fill);

}  // namespace palkiln
