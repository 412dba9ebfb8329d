#pragma once

#include "palkiln/colormap/colormap.h"
#include "palkiln/pipeline/baker.h"
#include "palkiln/pipeline/options.h"
#include "palkiln/pipeline/plan.h"

namespace palkiln {

/// Euclidean beside Oklab.
struct CompareJob {
  std::vector<Path> inputs;  ///< Without any, the colormaps are compared.
  Path output;               ///< If empty, there are only the figures.
  std::optional<int> zoom;
  PaletteOptions palette;
  BakeOptions bake;
  ColormapOptions colormap;
};

OptionList options_of(CompareJob& job);
Plan plan(const CompareJob& job);

}  // namespace palkiln
