#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "palkiln/base/names.h"
#include "palkiln/image/image.h"
#include "palkiln/platform/files.h"

namespace palkiln {

/// Indices, as a file stores them.
struct IndexedPicture {
  Texture texture;
  std::vector<Rgba8> colors;      ///< Covers every index used; empty if the format has no colours.
  std::uint32_t palette_crc = 0;  ///< See tex.h; 0 means unchecked.
  bool column_major = false;
};

/// Throws Error if a pixel's index is past the end of `colors`.
IndexedPicture with_color_table(IndexedImage image, std::vector<Rgba8> colors);

/// What a picture file holds.
struct Picture {
  std::variant<RgbaImage, IndexedPicture> content;
  std::vector<std::string> warnings;  ///< Whatever the file says that was not honoured.
  bool is_exposed = false;            ///< ReadOptions::exposure has been applied.

  Size size() const {
    const auto* image = std::get_if<RgbaImage>(&content);
    return image != nullptr ? image->size()
                            : std::get<IndexedPicture>(content).texture.image().size();
  }
};

enum class AlphaMode { kStraight, kPremultiplied };

inline constexpr auto kAlphaModeNames = std::to_array<Named<AlphaMode>>({
    {"straight", AlphaMode::kStraight},
    {"premultiplied", AlphaMode::kPremultiplied},
});

struct ReadOptions {
  std::string layer;               ///< A layer's name, or a layer's or frame's number from 0.
  std::optional<AlphaMode> alpha;  ///< Overrides what the format implies.
  std::string format;              ///< For files whose bytes cannot tell.
  std::optional<Size> size;        ///< The same.
  /// In stops, for a file that holds light beyond white: it must be applied before that is clipped.
  double exposure = 0;

  /// Where the bytes came from. Its extension is a hint of last resort.
  Path path;

  /// Called with a size that is within the limits, before the pixels are allocated.
  std::function<void(Size)> on_size;

  /// Checks the size in a header, and calls `on_size`.
  Size admit(std::int64_t width, std::int64_t height) const;
};

enum class RawHeader { kNone, kU16, kU32 };

inline constexpr auto kRawHeaderNames = std::to_array<Named<RawHeader>>({
    {"none", RawHeader::kNone},
    {"u16", RawHeader::kU16},
    {"u32", RawHeader::kU32},
});

struct WriteOptions {
  bool column_major = false;
  RawHeader raw_header = RawHeader::kNone;
  bool tall_patches = false;
  Path path;  ///< Where the bytes will go. A C array is named after it.
};

}  // namespace palkiln
