#pragma once

#include <array>
#include <functional>
#include <span>
#include <vector>

#include "palkiln/base/bytes.h"
#include "palkiln/colormap/column_aim.h"

namespace palkiln {

// The steps that the plain colormap shares with those of the engines.

/// An index for each cell of a column's aim, in each phase. With one phase the two are the same.
using SolvedColumn = std::array<Bytes, 2>;

/// Solves all the columns of a colormap together, as `options` say. The aims must be equally long.
std::vector<SolvedColumn> solve_columns(const Palette& palette, const ColormapOptions& options,
                                        std::span<const ColumnAim> aims);

/// `aim_of(index)` for each of `columns`, made in parallel.
std::vector<ColumnAim> aims_for(const IndexSet& columns,
                                const std::function<ColumnAim(std::uint8_t)>& aim_of);

/// A colormap in which every index maps to itself.
Colormap identity_table(int rows);

}  // namespace palkiln
