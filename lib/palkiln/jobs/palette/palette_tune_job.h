#pragma once

#include <vector>

#include "palkiln/colormap/colormap.h"
#include "palkiln/jobs/palette/palette_jobs.h"
#include "palkiln/options/convert_options.h"

namespace palkiln {

/// Gives a palette's spare entries the colours that its colormap lacks most.
struct PaletteTuneJob {
  /// Entries that are spare besides the twins.
  struct Spare {
    IndexSet entries;
    bool unused = false;  ///< Also those that the pictures do not use.
  };

  std::vector<Path> inputs;  ///< Pictures, by whose pixels the entries are weighed.
  PaletteOutput output;
  Path sheet;  ///< If empty, NAME_tune.png beside the output.
  Spare spare;
  PaletteOptions palette;
  /// Half the usual shift, so that the palette serves colormaps with the shift and without.
  ColormapOptions shading{.hue_shift = ColormapOptions().hue_shift / 2};
  ConvertOptions convert;
};

OptionList options_of(PaletteTuneJob& job);
Plan plan(const PaletteTuneJob& job, const PlanContext& context);

}  // namespace palkiln
