#pragma once

#include <optional>
#include <string>
#include <vector>

#include "palkiln/base/files.h"
#include "palkiln/palette/palette.h"

namespace palkiln {

/// What a palette file holds.
struct PaletteFile {
  std::vector<Srgb8> colors;
  std::optional<std::uint8_t> marked_transparent;
  bool is_doom = false;  ///< From a WAD or PLAYPAL, where no index is transparent.
  std::string format;
  std::vector<std::string> notes;  ///< What had to be assumed.
};

struct PaletteReadOptions {
  int number = 0;  ///< Which of a PLAYPAL's palettes.
};

/// Goes by content. The result has 1 to 256 colours.
PaletteFile decode_palette(ByteView bytes, const PaletteReadOptions& options = {});

/// The same from a file, or from the built-in palette of that name if there is no such file.
PaletteFile read_palette(const Path& path_or_name, const PaletteReadOptions& options = {});

std::vector<std::string> built_in_palette_names();

/// True if `read_palette` would take a built-in palette.
bool is_built_in_palette(const Path& path_or_name);

}  // namespace palkiln
