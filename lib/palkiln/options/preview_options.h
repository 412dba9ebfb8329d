#pragma once

#include <array>
#include <vector>

#include "palkiln/core.h"
#include "palkiln/options/palette_options.h"
#include "palkiln/options/picture_options.h"

namespace palkiln {

/// What `preview` shows.
struct PreviewOptions {
  std::vector<Path> walls, floor, ceiling, water, sprites;  ///< Files, folders and globs.
  Path colormap_file;  ///< A colormap to use instead of making one from `colormap`.
  Size resolution{320, 240};
  double view_distance = 16;
  int seed = 0;
  std::array<double, 3> camera = {0.5, 0.5, 0};  ///< x, y and degrees.
  bool split = false;
  PaletteOptions palette;
  ConvertOptions convert;  ///< Its metric is also the colormap's.
  ColormapOptions colormap;
  std::vector<Path> art;
  std::shared_ptr<const RangeNames> names = std::make_shared<RangeNames>();  ///< For recipes.
};

void add_preview_options(OptionList& list, PreviewOptions& options);

}  // namespace palkiln
