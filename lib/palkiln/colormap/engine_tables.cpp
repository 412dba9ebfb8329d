#include "palkiln/colormap/engine_tables.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "palkiln/colormap/columns.h"
#include "palkiln/colormap/shades.h"
#include "palkiln/image/raster_ops.h"
#include "palkiln/quantize/nearest.h"

namespace palkiln {

Colormap make_doom_colormap(const Palette& palette, ColormapOptions options) {
  options.shades = 32;
  Colormap colormap = identity_table(34);
  paste(make_shades(palette, options).table, colormap, {});
  const PaletteScan scan(palette, palette.usable(), options.metric);
  for (const std::uint8_t index : (palette.visible() - palette.fullbright).indices()) {
    const Srgb8 c = palette[index];
    const double grey = 255 - std::nearbyint(0.2126 * c.r + 0.7152 * c.g + 0.0722 * c.b);
    colormap.at(index, 32) = scan.nearest(Srgb{grey, grey, grey});
    colormap.at(index, 33) = scan.nearest(kBlack);
  }
  return colormap;
}

Colormap make_quake_colormap(const Palette& palette, const ColormapOptions& options) {
  constexpr int kSteps = 32;
  const Aims aims(palette, options);
  Colormap colormap = identity_table(2 * kSteps);
  const auto fill = [&](const std::vector<ColumnAim>& columns, int first_row, int direction) {
    const std::vector<SolvedColumn> solved = solve_columns(palette, options, columns);
    for (std::size_t i = 0; i < columns.size(); ++i) {
      int row = first_row;
      for (const std::uint8_t entry : solved[i][0])
        colormap.at(columns[i].index, std::exchange(row, row + direction)) = entry;
    }
  };
  fill(aims_for(aims.columns(),
                [&](std::uint8_t index) { return aims.fading(index, kSteps, kSteps); }),
       kQuakeFullLightRow + aims.first_step(), 1);
  fill(aims_for(aims.columns(),
                [&](std::uint8_t index) {
                  return aims.brightening(index, colormap.at(index, kQuakeFullLightRow),
                                          kQuakeFullLightRow, kSteps);
                }),
       kQuakeFullLightRow - 1, -1);
  return colormap;
}

}  // namespace palkiln
