#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

namespace palkiln {

/// The light of each byte value, for loops over pixels.
extern const std::array<float, 256> kLinearOfByte;

namespace detail {
// kUpperEdge has the light at which each byte value gives way to the next. kByteOfBucket has the
// byte at the start of each equal bucket of light. Edges are at least 1/3295 apart, so no bucket
// holds two edges.
inline constexpr int kBuckets = 4096;
extern const std::array<float, 256> kUpperEdge;
extern const std::array<std::uint8_t, kBuckets + 1> kByteOfBucket;
}  // namespace detail

/// The byte value for an amount of light, rounded and clipped. NaN gives 0.
inline std::uint8_t byte_of_linear(float light) {
  const float clipped = std::min(std::max(0.0F, light), 1.0F);
  const std::uint8_t byte = detail::kByteOfBucket[static_cast<int>(clipped * detail::kBuckets)];
  return byte + (clipped >= detail::kUpperEdge[byte] ? 1 : 0);
}

}  // namespace palkiln
