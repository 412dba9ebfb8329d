#include "palkiln/colormap/columns.h"

#include <algorithm>

#include "palkiln/base/parallel.h"
#include "palkiln/image/raster_ops.h"

namespace palkiln {

ColumnSolver::ColumnSolver(const Palette& palette, const IndexSet& allowed,
                           const ColormapOptions& options)
    : scan_(palette, allowed, options.metric) {
  if (options.solver == Solver::kRamp) ramp_.emplace(palette, scan_, options.fade);
}

Bytes ColumnSolver::solve(Srgb8 start, std::span<const Srgb> targets, double last_lightness) const {
  if (ramp_) return ramp_->solve(start, targets, last_lightness);
  Bytes column;
  for (const Srgb target : targets) column.push_back(scan_.nearest(target));
  return column;
}

Colormap identity_table(int rows) {
  return generate({kPaletteSize, rows},
                  [](int index, int /*row*/) { return static_cast<std::uint8_t>(index); });
}

Colormap replace_columns(Colormap base, const Colormap& rebuilt, const IndexSet& columns) {
  for (const std::uint8_t index : columns.indices()) {
    for (int row = 0; row < std::min(base.height, rebuilt.height); ++row) {
      base.at(index, row) = rebuilt.at(index, row);
    }
  }
  return base;
}

void for_each_column(const Palette& palette, const ColormapOptions& options,
                     const std::function<void(std::uint8_t, const ColumnSolver&)>& fill) {
  const auto solve = [&](const IndexSet& columns, const IndexSet& allowed) {
    if (columns.empty()) return;
    const ColumnSolver solver(palette, allowed, options);
    const Bytes indices = columns.indices();
    parallel_for(indices.size(), [&](std::size_t i) { fill(indices[i], solver); });
  };
  IndexSet remaining = palette.visible() - palette.fullbright;
  const std::uint8_t last = fade_entry(palette, options.fade);
  for (const IndexSet& ramp : options.ramps) {
    solve(ramp & remaining, (ramp & palette.usable()) | IndexSet::range(last, last));
    remaining = remaining - ramp;
  }
  solve(remaining, palette.usable());
}

}  // namespace palkiln
