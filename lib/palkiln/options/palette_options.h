#pragma once

#include <optional>

#include "palkiln/formats/palettes/palette_file.h"
#include "palkiln/options/options.h"
#include "palkiln/palette/engine.h"

namespace palkiln {

/// Which entry stands for a hole.
struct Transparency {
  /// The engine's rule; else the index that the file marks; else the last entry that is ff00ff.
  bool automatic = true;
  std::optional<std::uint8_t> index;  ///< Where not automatic.
};

struct PaletteOptions {
  Path palette;  ///< A file, or a built-in palette's name.
  PaletteReadOptions read;
  std::optional<Engine> engine;
  Transparency transparent;
  IndexSet exclude;
  std::optional<IndexSet> fullbright;  ///< The engine's, if not given.
};

void add_palette_options(OptionList& list, PaletteOptions& options);

/// The same options without `--palette`, for a job that names its palettes in another way.
void add_palette_rules(OptionList& list, PaletteOptions& options);

}  // namespace palkiln
