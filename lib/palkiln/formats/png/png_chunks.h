#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "palkiln/color/color_space.h"
#include "palkiln/formats/decoding.h"
#include "palkiln/formats/pictures/metadata.h"

namespace palkiln {

inline constexpr std::string_view kPngSignature = "\x89PNG\r\n\x1a\n";

inline bool is_png(ByteView bytes) { return has_signature(bytes, kPngSignature); }

enum class PngColor { kGrey = 0, kRgb = 2, kIndexed = 3, kGreyAlpha = 4, kRgba = 6 };

/// A frame of an animated PNG.
struct PngFrame {
  enum class Disposal { kKeep, kClear, kRestore };

  Rect area;
  int milliseconds = 0;
  Disposal disposal = Disposal::kKeep;
  /// The frame is blended over the pixels under it, instead of replacing them.
  bool blends = false;
  std::vector<ByteView> data;
};

/// A PNG taken apart and checked, with its pixels still compressed. It views the file's bytes.
struct PngFile {
  Size size;
  int depth = 8;
  PngColor color = PngColor::kRgba;
  bool interlaced = false;

  ByteView palette;       ///< PLTE
  ByteView transparency;  ///< tRNS
  std::optional<Point> origin;
  int orientation = kUpright;
  std::vector<ByteView> data;  ///< The pieces of one zlib stream.
  std::vector<PngFrame> frames;
  ByteView passes;  ///< pkPS
  ColorSpace color_space;
  bool is_alpha_map = false;  ///< By ZDoom's alPh chunk: a grey is an opacity.
  Warnings warnings;

  int channels() const;
  bool has_alpha() const {
    return color == PngColor::kRgba || color == PngColor::kGreyAlpha || !transparency.empty();
  }

  /// The bytes in a row of `width` pixels, without the filter byte.
  std::size_t row_bytes(int width) const {
    return (static_cast<std::size_t>(width) * channels() * depth + 7) / 8;
  }
};

/// Quick: it looks only at the names of the first chunks.
bool is_animated_png(ByteView bytes);

PngFile parse_png(ByteView bytes, const DecodeOptions& options = {});

}  // namespace palkiln
