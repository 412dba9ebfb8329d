#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "palkiln/image/raster.h"

namespace palkiln {

enum class AlphaMode { kStraight, kPremultiplied };

/// What the bytes of a picture file leave open.
struct ReadOptions {
  std::string layer;               ///< A layer's name, or a layer's or frame's number from 0.
  std::optional<AlphaMode> alpha;  ///< Overrides what the format implies.
  std::string format;              ///< As for `--input-format`, where the bytes cannot tell.
  std::optional<Size> size;        ///< For a file of bare indices, which does not state it.
  std::string color_space;  ///< As for `--input-colorspace`; it overrides what the file says.
};

/// The width and height before bare indices, little-endian.
enum class RawHeader { kNone, kU16, kU32 };

/// Choices that some formats offer. Asking a format for one that it lacks is a UsageError.
struct WriteOptions {
  bool column_major = false;
  RawHeader raw_header = RawHeader::kNone;
  bool tall_patches = false;   ///< Allows Doom patches that only source ports can draw.
  std::filesystem::path path;  ///< Where the bytes will go. A C array is named after it.
};

}  // namespace palkiln
