#include "palkiln/colormap/colormap.h"

#include "palkiln/colormap/shade_target.h"
#include "palkiln/quantize/nearest.h"

namespace palkiln {

ColormapOptions classic(ColormapOptions options) {
  options.metric = Metric::kEuclidean;
  options.solver = Solver::kNearest;
  options.hue_shift = 0;
  return options;
}

Colormap make_colormap(const Palette& palette, const ColormapOptions& options) {
  Colormap colormap = generate({kPaletteSize, options.shades}, [](int index, int /*row*/) {
    return static_cast<std::uint8_t>(index);
  });
  const PaletteScan scan(palette, palette.usable(), options.metric);
  for (const std::uint8_t index : (palette.visible() - palette.fullbright).indices()) {
    for (int row = 1; row < options.shades; ++row) {
      const double darkness = static_cast<double>(row) / options.shades;
      colormap.at(index, row) = scan.nearest(shade_target(palette[index], darkness, options));
    }
  }
  return colormap;
}

IndexedImage shade(IndexedImage image, const Colormap& colormap, int row) {
  for (std::uint8_t& index : image.pixels) {
    if (index != image.transparent) index = colormap.at(index, row);
  }
  return image;
}

}  // namespace palkiln
