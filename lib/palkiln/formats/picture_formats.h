// The table of picture formats. A new format is one file, and one row in picture_formats.cpp.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "palkiln/formats/picture.h"
#include "palkiln/palette/engine.h"

namespace palkiln {

struct PictureFormat {
  std::string_view name;
  std::string_view extensions;  ///< With dots, between spaces; a batch's outputs get the first.

  /// Null where the bytes cannot tell, and where the format is not read or not written.
  bool (*recognizes)(ByteView) = nullptr;
  Picture (*decode)(ByteView, const ReadOptions&) = nullptr;
  Bytes (*encode)(const Texture&, const Palette&, const WriteOptions&) = nullptr;

  bool holds_levels = false;   ///< Mip levels and layers.
  bool holds_columns = false;  ///< Can be column-major.
  /// It says for itself where its holes are, and so needs no transparent index of the palette.
  bool marks_holes = false;
  std::optional<Engine> engine;  ///< Whose format it is.

  std::string_view first_extension() const { return extensions.substr(0, extensions.find(' ')); }
};

std::span<const PictureFormat> picture_formats();

/// Throws UsageError if there is none.
const PictureFormat& picture_format_named(std::string_view name);

/// The format to write to `path`, by its extension. Throws UsageError unless exactly one fits.
const PictureFormat& picture_format_for(const Path& path);

/// True if a file in a folder should be taken for a picture, or for one in `given_format` if that
/// is given.
bool has_picture_extension(const Path& path, std::string_view given_format = {});

/// The name of the format that `bytes` are in, or nothing.
std::string recognize_picture(ByteView bytes, const ReadOptions& options);

/// Decodes any picture that we read, going by its content.
Picture decode_picture(ByteView bytes, const ReadOptions& options = {});

/// Throws UsageError if `options` ask for something that the format would leave out.
void check_write_options(const PictureFormat& format, const WriteOptions& options);

inline constexpr std::string_view kNoKeyError =
    "it has transparent pixels, and the palette has no transparent index for them; choose one with "
    "--transparent N";

/// Throws Error if `texture` has holes that the format cannot hold.
Bytes encode_picture(const PictureFormat& format, const Texture& texture, const Palette& palette,
                     const WriteOptions& options = {});

}  // namespace palkiln
