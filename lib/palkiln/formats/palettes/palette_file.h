#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "palkiln/palette/palette.h"
#include "palkiln/platform/files.h"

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
  int number = 0;           ///< Which of a PLAYPAL's palettes.
  std::optional<int> bits;  ///< 6 or 8, for a raw file. Otherwise it is 6 if no value is above 63.
  Path path;                ///< Where the bytes came from, for picture readers that need a file.
};

/// Goes by content. The result has 1 to 256 colours.
PaletteFile decode_palette(ByteView bytes, const PaletteReadOptions& options = {});

/// The same from a file, or from the built-in palette of that name if there is no such file.
PaletteFile read_palette(const Path& path_or_name, const PaletteReadOptions& options = {});

/// The formats that can be written.
std::vector<std::string> palette_format_names();

/// The one that an extension stands for. Throws UsageError if there is none.
std::string palette_format_for(const Path& path);

/// Formats of a fixed size are padded with black. A C array is named after `path`.
Bytes encode_palette(const Palette& palette, std::string_view format, const Path& path = {});

std::vector<std::string> built_in_palette_names();

/// True if `read_palette` would take a built-in palette.
bool is_built_in_palette(const Path& path_or_name);

}  // namespace palkiln
