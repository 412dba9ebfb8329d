#include "palkiln/colormap/engine_tables.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "palkiln/colormap/columns.h"
#include "palkiln/colormap/shades.h"
#include "palkiln/image/raster_ops.h"
#include "palkiln/palette/engine_rules.h"
#include "palkiln/quantize/nearest.h"

namespace palkiln {

Colormap make_doom_colormap(const Palette& palette, Engine engine, ColormapOptions options) {
  options.shades = kDoomShades;
  Colormap colormap = identity_table(34);
  paste(make_shades(palette, options).table, colormap, {});
  const PaletteScan scan(palette, palette.usable(), options.metric);
  for (const std::uint8_t index : (palette.visible() - palette.fullbright).indices()) {
    const Srgb8 c = palette[index];
    const double grey = std::nearbyint(0.2126 * c.r + 0.7152 * c.g + 0.0722 * c.b);
    const double low = std::min(1.0, grey / 128), high = std::max(0.0, grey / 128 - 1);
    const Srgb gold{190 * low + 65 * high, 125 * low + 105 * high, 25 * low + 85 * high};
    colormap.at(index, 32) =
        scan.nearest(is_raven(engine) ? gold : Srgb{255 - grey, 255 - grey, 255 - grey});
    colormap.at(index, 33) = scan.nearest(kBlack);
  }
  return colormap;
}

Raster<std::uint8_t> make_engine_blend_table(const Palette& palette, std::optional<Engine> engine,
                                             BlendOptions options) {
  if (!options.opacity && options.mode == BlendMode::kAlpha) {
    if (engine == Engine::kBuild) options.opacity = 170.0 / 256;
    if (engine == Engine::kHeretic) options.opacity = 0.34;
  }
  const Raster<std::uint8_t> table = make_blend_table(palette, options);
  return engine == Engine::kHexen ? transpose(table)
                                  : table;  // Hexen has the foreground in the high byte.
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
