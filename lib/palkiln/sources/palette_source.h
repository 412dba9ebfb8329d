// From the options that name a palette to the Palette that a job works with.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "palkiln/analysis/palette_history.h"
#include "palkiln/formats/palettes/palette_file.h"
#include "palkiln/options/palette_options.h"
#include "palkiln/values.h"

namespace palkiln {

struct LoadedPalette {
  Palette palette;
  std::string name;          ///< As the user gave it.
  std::optional<Path> file;  ///< Nothing for a built-in palette.
  std::string format;
  Warnings warnings;
  std::shared_ptr<const PaletteHistory> history;  ///< Null outside a project.
  std::vector<std::string> labels;                ///< As in PaletteFile.

  /// "palette desert, transparent index 255", for a summary line.
  std::string describe() const;

  /// Like `describe`, but without the palette's folder, for a picture or page that must not depend
  /// on where it was made.
  std::string caption() const;
};

/// The file's colours, with the roles that `options` give its entries: key, excluded, fullbright
/// and cycling.
Palette make_palette(const PaletteFile& file, const PaletteOptions& options);

/// True of the name of a built-in palette, unless a file has that name.
bool is_built_in_palette(const Path& name);

/// Reads a palette file in any format, or a built-in palette. Errors do not name the file.
PaletteFile read_palette(const Path& path_or_name, PaletteReadOptions options = {});

/// Errors name the file.
LoadedPalette load_palette(const PaletteOptions& options);

/// The names of the ramps of the palette that `options` name, if they name one.
NamedRanges read_range_names(const PaletteOptions& options);

/// Loads a second `palette` with the same options. Adds its warnings to those of `first`, and its
/// file to `inputs`.
LoadedPalette load_second_palette(PaletteOptions options, const Path& palette, LoadedPalette& first,
                                  std::vector<Path>& inputs);

}  // namespace palkiln
