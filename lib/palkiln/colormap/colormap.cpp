#include "palkiln/colormap/colormap.h"

#include <algorithm>

#include "palkiln/colormap/columns.h"

namespace palkiln {

ColormapOptions classic(ColormapOptions options) {
  options.metric = Metric::kEuclidean;
  options.solver = Solver::kNearest;
  options.hue_shift = 0;
  return options;
}

Colormap make_colormap(const Palette& palette, const ColormapOptions& options) {
  Colormap colormap = identity_table(options.shades);
  const double last_lightness = fade_lightness(palette, options.fade);
  for_each_column(palette, options, [&](std::uint8_t index, const ColumnSolver& solver) {
    std::vector<Srgb> targets;
    for (int row = 1; row < options.shades; ++row) {
      targets.push_back(shade_target(palette[index], 1.0 * row / options.shades, options));
    }
    const Bytes column = solver.solve(palette[index], targets, last_lightness);
    for (int row = 1; row < options.shades; ++row) colormap.at(index, row) = column[row - 1];
  });
  return colormap;
}

Colormap replace_columns(Colormap base, const Colormap& rebuilt, const IndexSet& columns) {
  for (const std::uint8_t index : columns.indices()) {
    for (int row = 0; row < std::min(base.height, rebuilt.height); ++row) {
      base.at(index, row) = rebuilt.at(index, row);
    }
  }
  return base;
}

IndexedImage shade(IndexedImage image, const Colormap& colormap, int row) {
  for (std::uint8_t& index : image.pixels) {
    if (index != image.transparent) index = colormap.at(index, row);
  }
  return image;
}

}  // namespace palkiln
