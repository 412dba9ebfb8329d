// From the options that name a palette to the Palette that a job works with.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "palkiln/formats/palettes/palette_file.h"
#include "palkiln/palette/engine.h"
#include "palkiln/palette/palette.h"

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

struct LoadedPalette {
  Palette palette;
  std::string name;          ///< As the user gave it.
  std::optional<Path> file;  ///< Nothing for a built-in one.
  std::string format;
  std::vector<std::string> warnings;

  /// "palette desert, transparent index 255", for a summary line.
  std::string describe() const;
};

/// The transparent index that `options` choose for this file.
std::optional<std::uint8_t> transparent_index(const PaletteFile& file,
                                              const PaletteOptions& options);

/// The file's colours, with the parts that `options` give them.
Palette make_palette(const PaletteFile& file, const PaletteOptions& options);

/// Errors name the file.
LoadedPalette load_palette(const PaletteOptions& options);

/// Another palette under the same options. Its warnings go to `first`, and its file to `inputs`.
LoadedPalette load_second_palette(PaletteOptions options, const Path& palette, LoadedPalette& first,
                                  std::vector<Path>& inputs);

}  // namespace palkiln
