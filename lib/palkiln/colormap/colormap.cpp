#include <algorithm>

#include "palkiln/base/limits.h"
#include "palkiln/colormap/columns.h"
#include "palkiln/colormap/shades.h"
#include "palkiln/core.h"

namespace palkiln {

ColormapOptions classic_options(ColormapOptions options) {
  options.metric = Metric::kEuclidean;
  options.solver = Solver::kNearest;
  options.hue_shift = 0;
  options.shade_into.clear();
  options.phases = 1;
  return options;
}

Shades make_shades(const Palette& palette, const ColormapOptions& options) {
  const Aims aims(palette, options);
  const int shades = options.shades;
  const std::vector<ColumnAim> columns = aims_for(
      aims.columns(), [&](std::uint8_t index) { return aims.fading(index, shades - 1, shades); });
  const std::vector<SolvedColumn> solved = solve_columns(palette, options, columns);

  Colormap colormap = identity_table(options.phases * shades);
  for (std::size_t i = 0; i < columns.size(); ++i) {
    for (int phase = 0; phase < options.phases; ++phase) {
      int row = phase * shades + aims.first_step();
      for (const std::uint8_t entry : solved[i][phase])
        colormap.at(columns[i].index, row++) = entry;
    }
  }
  return {std::move(colormap), options.phases};
}

IndexedImage shade(IndexedImage image, const Colormap& colormap, int row) {
  check_range("the colormap's width", colormap.width, kPaletteSize, kPaletteSize);
  check_range("row", row, 0, colormap.height - 1);
  for (std::uint8_t& index : image.pixels) {
    if (index != image.transparent) index = colormap.at(index, row);
  }
  return image;
}

IndexedImage shade_in_phases(IndexedImage image, const Colormap& colormap, int row) {
  const int shades = colormap.height / 2;
  check_range("row", row, 0, shades - 1);
  const IndexedImage odd = shade(image, colormap, shades + row);
  image = shade(std::move(image), colormap, row);
  for (int y = 0; y < image.height; ++y) {
    for (int x = 1 - y % 2; x < image.width; x += 2) image.at(x, y) = odd.at(x, y);
  }
  return image;
}

}  // namespace palkiln
