#include "palkiln/base/checksum.h"

#include <fmt/core.h>
#include <libdeflate.h>
#include <xxhash.h>

namespace palkiln {

std::uint32_t crc32(ByteView bytes) { return libdeflate_crc32(0, bytes.data(), bytes.size()); }

std::string content_hash(ByteView bytes) {
  const XXH128_hash_t hash = XXH3_128bits(bytes.data(), bytes.size());
  return fmt::format("{:016x}{:016x}", hash.high64, hash.low64);
}

}  // namespace palkiln
