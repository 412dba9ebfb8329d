#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "palkiln/formats/engines/wad.h"
#include "palkiln/formats/palettes/palette_file.h"
#include "palkiln/values.h"

namespace palkiln {

// The palette formats, for palette_file.h and for files that hold a palette among other things. A
// reader may return any number of colours.

// raw.cpp: bare triples, and the formats that are little more.
std::vector<Srgb8> read_triples(ByteView bytes);
std::vector<Rgba8> read_opaque_table(ByteView triples);
bool is_raw_palette(ByteView bytes);
PaletteFile decode_raw_palette(ByteView bytes, const PaletteReadOptions& options);
Bytes encode_raw_palette(const Palette& palette);
Bytes encode_raw6_palette(const Palette& palette);

bool is_act(ByteView bytes);
PaletteFile decode_act(ByteView bytes, const PaletteReadOptions& options);
Bytes encode_act(const Palette& palette);

bool is_animator_col(ByteView bytes);
PaletteFile decode_animator_col(ByteView bytes, const PaletteReadOptions& options);

bool is_build_palette(ByteView bytes);
PaletteFile decode_build_palette(ByteView bytes, const PaletteReadOptions& options);

/// The entries that a game's colormap never changes, and that therefore glow. `shades` is whole
/// rows of that colormap.
IndexSet unshaded_entries(std::span<const Srgb8> colors, ByteView shades);

/// The 8-bit value for a VGA card's 6-bit one.
constexpr std::uint8_t from_six_bits(std::uint8_t value) { return value << 2 | value >> 4; }

// playpal.cpp
bool is_playpal(ByteView bytes);
PaletteFile decode_playpal(ByteView bytes, const PaletteReadOptions& options);

Bytes encode_playpal(const Palette& palette);
Bytes encode_hexen_playpal(const Palette& palette);
PaletteFile decode_pk3_palette(ByteView bytes, const PaletteReadOptions& options);

// riff.cpp
bool is_riff_palette(ByteView bytes);
PaletteFile decode_riff_palette(ByteView bytes, const PaletteReadOptions& options);
Bytes encode_riff_palette(const Palette& palette);

// adobe_swatches.cpp
bool is_adobe_swatches(ByteView bytes);
PaletteFile decode_adobe_swatches(ByteView bytes, const PaletteReadOptions& options);
/// Hue, saturation and brightness are from 0 to 1.
Srgb8 from_hsb(double hue, double saturation, double brightness);
/// CIELAB under D50.
Srgb8 from_lab(double l, double a, double b);
bool is_aco(ByteView bytes);
PaletteFile decode_aco(ByteView bytes, const PaletteReadOptions& options);

// json.cpp
bool is_json_palette(ByteView bytes);
PaletteFile decode_json_palette(ByteView bytes, const PaletteReadOptions& options);

bool is_procreate_palette(ByteView bytes);
PaletteFile decode_procreate_palette(ByteView bytes, const PaletteReadOptions& options);

// xml.cpp
bool is_krita_palette(ByteView bytes);
PaletteFile decode_krita_palette(ByteView bytes, const PaletteReadOptions& options);
bool is_xml_palette(ByteView bytes);
PaletteFile decode_xml_palette(ByteView bytes, const PaletteReadOptions& options);

// ramps_toml.cpp
bool is_ramps_toml(ByteView bytes);
PaletteFile decode_ramps_toml(ByteView bytes, const PaletteReadOptions& options);
/// A palette without ramps is first divided into ramps.
Bytes encode_ramps_toml(const Palette& palette);
/// One `[[ramp]]` table that has these stops.
std::string spell_ramp(std::string_view name, int length, std::span<const Srgb8> stops);
/// A list of colours, as a palette of ramps writes them.
std::string spell_colors(std::span<const Srgb8> colors);

// text.cpp
/// True if one of the first lines is a colour, or the header of a text format.
bool is_text_palette(ByteView bytes);
PaletteFile decode_text_palette(std::string_view text);

// text_writers.cpp
Bytes encode_jasc(const Palette& palette);
Bytes encode_gpl(const Palette& palette);
Bytes encode_hex_list(const Palette& palette);
Bytes encode_paint_net(const Palette& palette);

// picture.cpp
bool is_palette_picture(ByteView bytes);
PaletteFile decode_palette_picture(ByteView bytes, const PaletteReadOptions& options);
PaletteFile decode_aseprite_palette(ByteView bytes, const PaletteReadOptions& options);
Bytes encode_palette_png(const Palette& palette);
Bytes encode_palette_row(const Palette& palette);

/// The first entry whose alpha is 0 is marked as transparent, unless every entry's alpha is 0.
PaletteFile from_color_table(std::span<const Rgba8> entries);

}  // namespace palkiln
