#include "palkiln/colormap/engine_tables.h"

#include <algorithm>

#include "palkiln/colormap/columns.h"
#include "palkiln/image/raster_ops.h"

namespace palkiln {

Colormap make_doom_colormap(const Palette& palette, ColormapOptions options) {
  options.shades = 32;
  Colormap colormap = identity_table(34);
  paste(make_colormap(palette, options), colormap, {});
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
  constexpr double kBeyondWhite = 2;
  Colormap colormap = identity_table(2 * kSteps);
  const double last_lightness = fade_lightness(palette, options.fade);
  for_each_column(palette, options, [&](std::uint8_t index, const ColumnSolver& solver) {
    const Srgb8 color = palette[index];
    std::vector<Srgb> darker, brighter;
    for (int step = 1; step <= kSteps; ++step) {
      const auto lit = [&](int value) {
        return std::min(255.0, 1.0 * value * (kSteps + step) / kSteps);
      };
      darker.push_back(shade_target(color, 1.0 * step / kSteps, options));
      if (step <= kQuakeFullLightRow)
        brighter.push_back({lit(color.r), lit(color.g), lit(color.b)});
    }
    int row = kQuakeFullLightRow;
    for (const std::uint8_t entry : solver.solve(color, darker, last_lightness))
      colormap.at(index, ++row) = entry;
    row = kQuakeFullLightRow;
    for (const std::uint8_t entry : solver.solve(color, brighter, kBeyondWhite))
      colormap.at(index, --row) = entry;
  });
  return colormap;
}

}  // namespace palkiln
