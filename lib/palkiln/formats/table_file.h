// Look-up tables of 256 columns, such as colormaps: bare rows, or the same as an indexed picture.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "palkiln/base/files.h"
#include "palkiln/colormap/colormap.h"

namespace palkiln {

std::vector<std::string> table_format_names();

/// In the format of that name; if `format` is empty, the one that `path` suggests, or else raw.
Bytes encode_table(const Raster<std::uint8_t>& table, const Palette& palette,
                   std::string_view format, const Path& path);

/// How many of a table's rows are shades: Doom's has two of another kind after its 32.
constexpr int shade_rows(int rows) { return rows == 34 ? 32 : rows; }

Colormap decode_colormap(ByteView bytes);

/// True if `bytes` are whole rows, and the first leaves most indices as they are. Size alone cannot
/// tell: three rows are as long as a palette.
bool looks_like_colormap(ByteView bytes);

}  // namespace palkiln
