// The table of picture formats. A new format is one file, and one row in picture_formats.cpp.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "palkiln/formats/decoding.h"
#include "palkiln/formats/encoding.h"
#include "palkiln/formats/keys.h"
#include "palkiln/image/animation.h"
#include "palkiln/options.h"

namespace palkiln {

struct PictureFormat {
  std::string_view name;
  std::string_view extensions;  ///< With dots, between spaces; a batch's outputs get the first.

  /// Null where the bytes cannot tell the format.
  bool (*recognizes)(ByteView) = nullptr;

  /// For a format that `recognizes` may miss: true if the bytes could be in this format. It counts
  /// only if the file has the format's extension.
  bool (*fits)(ByteView) = nullptr;

  /// For a format without a signature: true if the bytes look like this format. It is the last
  /// resort.
  bool (*resembles)(ByteView) = nullptr;

  // Each is null where the format is not read, or not written in that way.
  Picture (*decode)(ByteView, const DecodeOptions&) = nullptr;
  std::optional<Animation> (*animate)(ByteView, const DecodeOptions&) = nullptr;  ///< Tried first.
  Bytes (*encode)(const Texture&, const Palette&, const EncodeOptions&) = nullptr;
  Bytes (*encode_rgba)(const RgbaLevels&, const EncodeOptions&) = nullptr;

  /// Joins encoded pictures into one file, in a format that holds many. Their numbers must rise.
  Bytes (*gather)(std::span<const Bytes>) = nullptr;

  HoleStyle holes = HoleStyle::kNamedKey;
  bool holds_levels = false;   ///< Mip levels and layers.
  bool holds_columns = false;  ///< It can be column-major.
  bool is_bare = false;        ///< Indices alone, which take `--input-size` and `--raw-header`.
  bool can_be_tall = false;    ///< It takes `--tall-patches`.
  bool is_page = false;        ///< An atlas's pages can be in it.
  bool is_export = false;      ///< We write it, and so do paint programs.
  bool is_unlit = false;  ///< No colormap lights it, so the fullbrights are colours like any other.
  /// Its extension means another format, so the user must ask for it by name.
  bool needs_naming = false;
  bool is_working_file = false;  ///< An editor's own file, which often lies beside its export.
  bool holds_origin = false;
  bool has_symbols = false;  ///< It is source code, whose names must differ from file to file.

  std::optional<Anchor> usual_origin;  ///< For a picture that has none.
  std::optional<Engine> engine;        ///< The engine that the format belongs to.

  bool is_read() const { return decode != nullptr || animate != nullptr; }
  std::string_view first_extension() const { return extensions.substr(0, extensions.find(' ')); }
};

std::span<const PictureFormat> picture_formats();

/// Null if there is none.
const PictureFormat* find_format(std::string_view name);

/// Throws UsageError if there is none.
const PictureFormat& picture_format_named(std::string_view name);

/// The format to write to `path`, by its extension. Throws UsageError unless exactly one fits.
const PictureFormat& picture_format_for(const Path& path);

/// True if a file in a folder should be taken for a picture. That includes the extensions of a
/// format that `read` names or implies.
bool has_picture_extension(const Path& path, const ReadOptions& read = {});

/// The names of the formats that pass `test`, in the table's order.
std::vector<std::string> picture_format_names(bool (*test)(const PictureFormat&));

/// The first format in the table that passes `test`. Requires that there is one.
const PictureFormat& first_picture_format(const std::function<bool(const PictureFormat&)>& test);

/// The name of the format that `bytes` are in, or nothing.
std::string recognize_picture(ByteView bytes, const DecodeOptions& options);

/// Decodes any picture that we read, going by its content.
Picture decode_picture(ByteView bytes, const DecodeOptions& options = {});

/// The frames, pages or layers of any picture that we read. If `options` choose one of them, the
/// result has only that one.
Animation open_frames(ByteView bytes, const DecodeOptions& options);

/// Throws UsageError if `options` ask for something that the format would leave out.
void check_write_options(const PictureFormat& format, const WriteOptions& options);

/// Gives `texture` the key that the format needs, and encodes it. Adds to `warnings`. Throws Error
/// if the format cannot hold the texture's holes.
Bytes encode_picture(const PictureFormat& format, Texture texture, const Palette& palette,
                     const KeyWish& key, const EncodeOptions& options, Warnings& warnings);

}  // namespace palkiln
