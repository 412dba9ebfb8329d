#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "palkiln/base/bytes.h"
#include "palkiln/base/path.h"
#include "palkiln/base/warning.h"
#include "palkiln/values.h"

namespace palkiln {

class WadReader;

/// What a palette file holds.
struct PaletteFile {
  std::vector<Srgb8> colors;
  std::optional<std::uint8_t> marked_transparent;
  bool is_doom = false;  ///< From a WAD or PLAYPAL, where no index is transparent.
  std::string format;
  Warnings warnings;        ///< What had to be assumed.
  bool takes_bits = false;  ///< The file may have 6 or 8 bits a channel.

  std::vector<Ramp> ramps;  ///< Of a palette of ramps.
  IndexSet glowing;
  IndexSet filler;  ///< The entries that only pad the file to its format's fixed size.
  /// For a file that names its colours: for each entry, the name of the ramp that its own name
  /// suggests.
  std::vector<std::string> labels;
  IndexSet reserved, spare;
  std::optional<double> shadow_hue;
};

struct PaletteReadOptions {
  int number = 0;           ///< Which of a PLAYPAL's palettes.
  std::optional<int> bits;  ///< 6 or 8, for a raw file. Otherwise it is 6 if no value is above 63.
  Path path;                ///< Where the bytes came from, for picture readers that need a file.
};

/// Tells the format by the content. The result has 1 to 256 colours.
PaletteFile decode_palette(ByteView bytes, const PaletteReadOptions& options = {});

/// The PLAYPAL of a WAD.
PaletteFile palette_of_wad(const WadReader& wad, const PaletteReadOptions& options);

/// The file's colours, with the engine's reserved entries. Without an engine, the transparent index
/// is the one that the file marks, or else the last entry that is ff00ff; a palette of ramps
/// always marks its own.
Palette make_palette(const PaletteFile& file, std::optional<Engine> engine = {});

/// The formats that can be written.
std::vector<std::string> palette_format_names();

/// The format that an extension stands for. Throws UsageError if there is none.
std::string palette_format_for(const Path& path);

/// Formats of a fixed size are padded with black. A C array is named after `path`.
Bytes encode_palette(const Palette& palette, std::string_view format, const Path& path = {});

/// `palettes`, one after another, as an engine keeps the steps of a flash. Throws UsageError if
/// `format` holds only one.
Bytes encode_palettes(std::span<const Palette> palettes, std::string_view format, const Path& path);

/// What a reader will make of the result of `encode_palette`; nothing for a format that is only
/// written.
std::optional<PaletteFile> read_back_palette(ByteView written, std::string_view format);

std::vector<std::string> built_in_palette_names();

/// Requires the name of a built-in palette.
PaletteFile built_in_palette(std::string_view name, int number = 0);

}  // namespace palkiln
