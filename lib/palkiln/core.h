// What palkiln does with values and bytes alone. Link `palkiln::core` for this, or
// `palkiln::palkiln` for palkiln.h, which adds files, threads, OpenImageIO and projects.
//
// Bad input throws Error. A function that is given `warnings` adds to them what it had to assume or
// leave out.
#pragma once

#include <functional>
#include <memory>
#include <span>

#include "palkiln/options.h"

namespace palkiln {

/// The release, as "1.2.3".
std::string_view version();

/// Calls `work(i)` for each i below `count`, on any threads, and waits for all. Calls may nest.
using ParallelLoop = void (*)(std::size_t count, const std::function<void(std::size_t)>& work);

/// The core starts no threads of its own. This function has it run its loops on yours. Including
/// palkiln.h sets a loop for you.
void set_parallel_loop(ParallelLoop loop);

// Palettes.

/// A palette file in any format, with its transparent index found as `--transparent auto` finds it,
/// and with the reserved entries of any `engine`.
Palette palette_from_bytes(std::span<const std::uint8_t> bytes, std::optional<Engine> engine = {},
                           Warnings* warnings = nullptr);

/// `format` is as for `palkiln palette convert`.
std::vector<std::uint8_t> palette_to_bytes(const Palette& palette, std::string_view format = "raw");

// Pictures.

/// Decodes a picture of any format to true colour. `palette` gives the colours to a format that has
/// none. Only the "Reading" fields of `options` count.
RgbaImage image_from_bytes(std::span<const std::uint8_t> bytes, const Palette& palette = {},
                           const ConvertOptions& options = {}, Warnings* warnings = nullptr);

/// Matches pictures to one palette. Thread-safe. It remembers its matches, so reuse one Converter
/// for many pictures.
///
/// In each result, holes are the palette's transparent index or, if it has none, the picture's
/// `holes`. An indexed file that names a transparent index of its own keeps it.
class Converter {
 public:
  explicit Converter(Palette palette, const ConvertOptions& options = {});

  /// Converts a picture, and returns only its full-size level.
  IndexedImage convert(const RgbaImage& image) const;

  /// Converts a picture, with the mip levels that the options ask for. A `glow_mask` is as large as
  /// `image`, and light where pixels are to be fullbrights.
  Texture convert_to_texture(const RgbaImage& image, const RgbaImage& glow_mask = {},
                             Warnings* warnings = nullptr) const;

  /// Converts a file that is in memory. An indexed file keeps its indices.
  Texture convert_bytes(std::span<const std::uint8_t> bytes, Warnings* warnings = nullptr) const;

  /// Converts a file as `palkiln convert` does, with the file's glow mask. This is the only
  /// function here that needs palkiln.h.
  Texture convert_file(const std::filesystem::path& path, Warnings* warnings = nullptr) const;

 private:
  std::shared_ptr<const class Baker> baker_;
};

/// `format` is as for `--format`, and must hold all the texture's layers and levels.
std::vector<std::uint8_t> texture_to_bytes(const Texture& texture, const Palette& palette,
                                           std::string_view format = "tex",
                                           const WriteOptions& options = {});

// Colormaps.

/// `options` for the classic colormap of 1993: Euclidean, each cell alone, no hue shift, one phase.
/// The options that describe the light are kept.
ColormapOptions classic_options(ColormapOptions options);

/// Under a white light, row 0 maps each index to itself. So does every row for the transparent
/// index, for fullbrights, and for indices past the palette's end. Every other cell holds a usable
/// entry, or an entry of its column's own ramp if that is reserved or is one of `options.ramps`.
Colormap make_colormap(const Palette& palette, const ColormapOptions& options = {});

/// `image` as an engine draws it with one row of `colormap`.
IndexedImage shade(IndexedImage image, const Colormap& colormap, int row);

/// `image` as an engine draws it with one row of a `colormap` of two phases, which alternate like
/// the squares of a chessboard.
IndexedImage shade_in_phases(IndexedImage image, const Colormap& colormap, int row);

/// A blend table: `at(foreground, background)` is the usable entry nearest to the blend of the two,
/// made on sRGB values as engines do. A blend with a fullbright may be a fullbright, and two
/// entries of one reserved ramp blend within it. An index blended with the transparent index stays
/// itself.
Raster<std::uint8_t> make_blend_table(const Palette& palette, const BlendOptions& options = {});

/// Reads any file that `palkiln colormap` writes, except C source. Returns the rows that fade from
/// full light, without an engine's extra rows. A colormap of two phases is returned with both.
Colormap colormap_from_bytes(std::span<const std::uint8_t> bytes);

/// `format` is "raw", "png" or "c". A blend table is written in the same way.
std::vector<std::uint8_t> colormap_to_bytes(const Colormap& colormap, const Palette& palette,
                                            std::string_view format = "raw");

/// Makes the file that `engine` loads: Doom's COLORMAP, Quake's colormap.lmp or Build's
/// PALETTE.DAT.
std::vector<std::uint8_t> make_engine_colormap_file(const Palette& palette, Engine engine,
                                                    const ColormapOptions& options = {});

}  // namespace palkiln
