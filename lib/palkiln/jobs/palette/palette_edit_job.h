#pragma once

#include <vector>

#include "palkiln/jobs/palette/palette_jobs.h"

namespace palkiln {

/// Changes a palette from a script: first the colours, then the order.
struct PaletteEditJob {
  struct Setting {
    std::uint8_t index = 0;  ///< Just past the end, it adds an entry.
    Srgb8 color;
  };

  /// The entries are taken out, and put back so that the first of them has `index`.
  struct Move {
    IndexSet entries;
    std::uint8_t index = 0;
  };

  PaletteArgument palette;
  PaletteOutput output;
  std::vector<Setting> settings;
  std::vector<Move> moves;
};

OptionList options_of(PaletteEditJob& job);
Plan plan(const PaletteEditJob& job);

}  // namespace palkiln
