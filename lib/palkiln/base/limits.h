#pragma once

#include <cstdint>

#include "palkiln/values.h"

namespace palkiln {

inline constexpr int kMaxSide = 16384;

/// A picture may have at most the area of a square of this side. Where addresses have 32 bits, as
/// in a browser, a larger picture would not fit in memory.
inline constexpr int kMaxSquareSide = sizeof(std::size_t) > 4 ? kMaxSide : 8192;

/// How far a sprite's origin may be from its corner, either way.
inline constexpr int kMaxOrigin = 32768;

/// For palettes and project files. A WAD is read by its directory, so it may be larger.
inline constexpr std::size_t kMaxSmallFileBytes = std::size_t{16} << 20;

/// Throws UsageError unless `value` is from `least` to `most`, which NaN never is. For values that
/// a program gives the library.
inline void check_range(const Message& name, double value, double least, double most) {
  if (!(value >= least && value <= most))
    throw UsageError("{} is {}; expected {} to {}", name, value, least, most);
}

/// Throws unless both sides are 1 to kMaxSide. Decoders call it before they allocate.
inline void check_picture_size(std::int64_t width, std::int64_t height) {
  if (width < 1 || height < 1 || width > kMaxSide || height > kMaxSide) {
    throw Error("the picture is {}x{}; the limit is 1 to {} pixels a side", width, height,
                kMaxSide);
  }
  if (width * height > std::int64_t{kMaxSquareSide} * kMaxSquareSide) {
    throw Error("the picture is {0}x{1}, and a browser has room for at most {2}x{2} pixels", width,
                height, kMaxSquareSide);
  }
}

}  // namespace palkiln
