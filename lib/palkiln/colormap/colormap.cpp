#include "palkiln/colormap/colormap.h"

#include <algorithm>

#include "palkiln/base/limits.h"
#include "palkiln/colormap/columns.h"

namespace palkiln {

ColormapOptions classic_options(ColormapOptions options) {
  options.metric = Metric::kEuclidean;
  options.solver = Solver::kNearest;
  options.hue_shift = 0;
  return options;
}

Colormap make_colormap(const Palette& palette, const ColormapOptions& options) {
  check_range("shades", options.shades, 2, 256);
  check_range("hue_shift", options.hue_shift, 0, 180);
  check_range("shadow_hue", options.shadow_hue, 0, 360);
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

IndexedImage shade(IndexedImage image, const Colormap& colormap, int row) {
  check_range("the colormap's width", colormap.width, kPaletteSize, kPaletteSize);
  check_range("row", row, 0, colormap.height - 1);
  for (std::uint8_t& index : image.pixels) {
    if (index != image.transparent) index = colormap.at(index, row);
  }
  return image;
}

}  // namespace palkiln
