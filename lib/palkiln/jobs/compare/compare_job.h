#pragma once

#include <optional>
#include <string>
#include <vector>

#include "palkiln/bake/baker.h"
#include "palkiln/colormap/colormap.h"
#include "palkiln/options/options.h"
#include "palkiln/plan/plan.h"

namespace palkiln {

/// Euclidean beside Oklab.
struct CompareJob {
  std::vector<Path> inputs;  ///< Without any, the colormaps are compared.
  Path output;               ///< If empty, there are only the figures.
  std::optional<int> zoom;
  Path against;  ///< A second palette.
  Metric metric =
      Metric::kOklabTuned;  ///< For the second palette on a sheet; a page opens with it.
  PaletteOptions palette;
  BakeOptions bake;
  ColormapOptions colormap;

  /// Those three as they were typed, for the command lines that a page shows.
  std::vector<std::string> palette_words, bake_words, colormap_words;
};

OptionList options_of(CompareJob& job);
Plan plan(const CompareJob& job);

}  // namespace palkiln
