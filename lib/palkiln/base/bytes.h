#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace palkiln {

using Bytes = std::vector<std::uint8_t>;
using ByteView = std::span<const std::uint8_t>;

inline std::string_view as_text(ByteView bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

inline ByteView as_bytes(std::string_view text) {
  return {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()};
}

inline Bytes to_bytes(ByteView bytes) { return {bytes.begin(), bytes.end()}; }
inline Bytes to_bytes(std::string_view text) { return {text.begin(), text.end()}; }

/// Value `i` among values of 1, 2, 4 or 8 bits that fill each byte from the top.
inline std::uint8_t packed_value(ByteView packed, int bits, int i) {
  return packed[i * bits / 8] >> (8 - bits - i * bits % 8) & ((1 << bits) - 1);
}

/// True if `signature` stands at `offset`.
inline bool has_signature(ByteView bytes, std::string_view signature, std::size_t offset = 0) {
  return offset <= bytes.size() && as_text(bytes).substr(offset).starts_with(signature);
}

}  // namespace palkiln
