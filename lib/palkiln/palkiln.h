#pragma once

// The library's front door. This header and those that it includes are the ones that are installed,
// and what they declare keeps working in every later release. Bad input throws Error.

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "palkiln/base/error.h"
#include "palkiln/base/version.h"
#include "palkiln/color/ciede2000.h"
#include "palkiln/color/oklab.h"
#include "palkiln/colormap/blend.h"
#include "palkiln/colormap/colormap.h"
#include "palkiln/image/image.h"
#include "palkiln/options/convert_options.h"
#include "palkiln/palette/engine.h"
#include "palkiln/quantize/quantize_options.h"

namespace palkiln {

/// A function that is given this adds to it what it had to assume or leave out.
using Warnings = std::vector<std::string>;

// Palettes.

/// A palette file in any format, or a built-in palette, with its transparent index found as
/// `--transparent auto` finds it, and with the reserved entries of any `engine`.
Palette open_palette(const std::filesystem::path& path_or_name, std::optional<Engine> engine = {},
                     Warnings* warnings = nullptr);

/// As `open_palette`, for a file that is in memory.
Palette palette_from_bytes(std::span<const std::uint8_t> bytes, std::optional<Engine> engine = {},
                           Warnings* warnings = nullptr);

/// `format` is as for `palkiln palette convert`.
std::vector<std::uint8_t> palette_to_bytes(const Palette& palette, std::string_view format = "raw");

/// If `format` is empty, the extension tells. Each `save_` function writes so that the file is at
/// every moment the old one or the new.
void save_palette(const std::filesystem::path& path, const Palette& palette,
                  std::string_view format = {});

// Pictures.

/// Any picture, in true colour. `palette` gives the colours to a format that has none.
RgbaImage open_image(const std::filesystem::path& path, const Palette& palette = {},
                     Warnings* warnings = nullptr);

/// As `open_image`, for a file that is in memory.
RgbaImage image_from_bytes(std::span<const std::uint8_t> bytes, const Palette& palette = {},
                           const ReadOptions& options = {}, Warnings* warnings = nullptr);

/// Matches pictures to one palette. Thread-safe; it gets quicker as it goes, so keep one.
///
/// In each result, holes are the palette's transparent index or, if it has none, the picture's
/// `holes`. An indexed file that names a transparent index of its own keeps it.
class Converter {
 public:
  explicit Converter(Palette palette, const QuantizeOptions& options = {});

  /// A converter that can also scale, trim, place, outline, add glow and make mips.
  static Converter with_options(Palette palette, const ConvertOptions& options);

  /// The full-size picture alone.
  IndexedImage convert(const RgbaImage& image) const;

  /// Converts `image` to a texture, with the mip levels that the options ask for. A `glow_mask` is
  /// as large as `image`, and takes the place of the options' `glow`.
  Texture convert_to_texture(const RgbaImage& image, const RgbaImage& glow_mask = {},
                             Warnings* warnings = nullptr) const;

  /// As `palkiln convert` does it: an indexed file keeps its indices.
  Texture convert_file(const std::filesystem::path& path, Warnings* warnings = nullptr) const;

  /// As `convert_file`, for a file that is in memory.
  Texture convert_bytes(std::span<const std::uint8_t> bytes, Warnings* warnings = nullptr) const;

 private:
  struct State;
  std::shared_ptr<const State> state_;
};

/// `format` is as for `--format`, and must hold all the texture's layers and levels.
std::vector<std::uint8_t> texture_to_bytes(const Texture& texture, const Palette& palette,
                                           std::string_view format = "tex",
                                           const WriteOptions& options = {});

/// If `format` is empty, the extension tells.
void save_texture(const std::filesystem::path& path, const Texture& texture, const Palette& palette,
                  std::string_view format = {});

// Colormaps. `make_colormap` is in colormap/colormap.h.

/// The rows that fade from full light, from any table that `palkiln colormap` writes but C source.
/// A table of two phases comes whole.
Colormap open_colormap(const std::filesystem::path& path);
Colormap colormap_from_bytes(std::span<const std::uint8_t> bytes);

/// `format` is "raw", "png" or "c". A blend table is written in the same way.
std::vector<std::uint8_t> colormap_to_bytes(const Colormap& colormap, const Palette& palette,
                                            std::string_view format = "raw");

/// If `format` is empty, the extension tells.
void save_colormap(const std::filesystem::path& path, const Colormap& colormap,
                   const Palette& palette, std::string_view format = {});

/// Makes the file that `engine` loads: Doom's COLORMAP, Quake's colormap.lmp or Build's
/// PALETTE.DAT.
std::vector<std::uint8_t> make_engine_colormap_file(const Palette& palette, Engine engine,
                                                    const ColormapOptions& options = {});

/// Writes the result of any function above that gives bytes.
void save_bytes(const std::filesystem::path& path, std::span<const std::uint8_t> bytes);

// Projects.

/// The flags of `palkiln build`.
struct ProjectOptions {
  bool force = false;  ///< Makes even what is fresh.
  bool check = false;  ///< Writes nothing. Whatever is stale is an error.
};

struct ProjectResult {
  std::vector<std::filesystem::path> made;  ///< The main output of each step that ran.
  std::vector<std::filesystem::path> removed;
  Warnings warnings;
  std::vector<std::string> errors;  ///< A step that fails stops no other.
};

/// Does what `palkiln build` does. `path` is a project file, or its folder. Throws Error only if
/// that file cannot be read.
ProjectResult build_project(const std::filesystem::path& path, const ProjectOptions& options = {});

}  // namespace palkiln
