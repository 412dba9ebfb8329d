#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "palkiln/base/bytes.h"
#include "palkiln/color/srgb.h"

namespace palkiln {

/// Where red, green, blue and alpha lie in a little-endian pixel of up to four bytes.
struct ChannelMasks {
  std::array<std::uint32_t, 4> masks{};

  bool has_alpha() const { return masks[3] != 0; }

  Rgba8 unpack(ByteView bytes) const {
    std::uint32_t pixel = 0;
    for (std::size_t i = 0; i < bytes.size(); ++i) pixel |= std::uint32_t{bytes[i]} << (8 * i);
    return {channel(pixel, masks[0]), channel(pixel, masks[1]), channel(pixel, masks[2]),
            has_alpha() ? channel(pixel, masks[3]) : std::uint8_t{255}};
  }

 private:
  // Scales a channel to eight bits: by repeating its bits if it has fewer, and by rounding if it
  // has more.
  static std::uint8_t channel(std::uint32_t pixel, std::uint32_t mask) {
    if (mask == 0) return 0;
    const std::uint64_t white = mask >> std::countr_zero(mask);
    std::uint64_t value = (pixel & mask) >> std::countr_zero(mask);
    if (white >= 255) return white == 255 ? value : (510 * value + white) / (2 * white);
    auto bits = static_cast<int>(std::bit_width(white));
    for (; bits < 8; bits *= 2) value |= value << bits;
    return value >> (bits - 8);
  }
};

/// The masks for a file that states none. Blue is lowest. A colour has five bits in a pixel of up
/// to 16 bits, and eight in a larger pixel. Alpha has the bits left over.
inline ChannelMasks usual_masks(int depth, bool has_alpha) {
  if (depth <= 16) return {{0x7c00, 0x3e0, 0x1f, has_alpha && depth == 16 ? 0x8000U : 0}};
  return {{0xff0000, 0xff00, 0xff, has_alpha && depth == 32 ? 0xff000000 : 0}};
}

}  // namespace palkiln
