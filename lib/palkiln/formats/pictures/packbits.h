#pragma once

#include "palkiln/base/byte_reader.h"

namespace palkiln {

/// Reads `size` bytes of PackBits. A byte n below 128 is followed by n + 1 bytes; one above 128, by
/// a byte that stands 257 - n times.
inline Bytes unpack_bits(ByteReader& in, std::size_t size) {
  Bytes bytes;
  while (bytes.size() < size) {
    const int code = in.u8("pixels");
    if (code > 128) bytes.insert(bytes.end(), 257 - code, in.u8("pixels"));
    if (code >= 128) continue;
    const ByteView literals = in.take(code + 1, "pixels");
    bytes.insert(bytes.end(), literals.begin(), literals.end());
  }
  return bytes;
}

}  // namespace palkiln
