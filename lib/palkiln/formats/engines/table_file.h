#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "palkiln/base/bytes.h"
#include "palkiln/base/path.h"
#include "palkiln/colormap/shades.h"
#include "palkiln/core.h"

namespace palkiln {

// Look-up tables of 256 columns, such as colormaps.

/// A look-up table, with whatever an engine's file has around it.
struct TableFile {
  Bytes before;
  Raster<std::uint8_t> table;
  Bytes after;
};

/// The colormap as `engine` loads it: Doom's COLORMAP, Quake's colormap.lmp with the number of
/// fullbrights at its end, or Build's PALETTE.DAT. Without an engine it is the bare colormap.
TableFile make_colormap_file(Palette palette, std::optional<Engine> engine,
                             const ColormapOptions& options);

std::vector<std::string> table_format_names();

/// Encodes `file` in `format`; if that is empty, in the format that `path` suggests, or else raw. A
/// picture shows the look-up table without the engine's bytes around it.
Bytes encode_table(const TableFile& file, const Palette& palette, std::string_view format,
                   const Path& path);

/// Takes bare rows, an indexed PNG, and Quake's and Build's files.
TableFile decode_colormap(ByteView bytes);

/// The rows of a colormap that fade from full light. Doom's has two more after them, and Quake's
/// has brighter ones before.
Shades fading_rows(const TableFile& file);
/// The fading rows of a table whose engine and number of phases are known.
inline Shades fading_rows(const TableFile& file, std::optional<Engine> engine, int phases) {
  return engine && engine != Engine::kBuild ? fading_rows(file) : Shades{file.table, phases};
}

/// True if `bytes` are whole rows that fade as a colormap's do. Size alone cannot tell: three rows
/// are as long as a palette.
bool looks_like_colormap(ByteView bytes);

}  // namespace palkiln
