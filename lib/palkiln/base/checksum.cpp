#include "palkiln/base/checksum.h"

#include <memory>

#include <fmt/format.h>
#include <libdeflate.h>
#include <xxhash.h>

namespace palkiln {
namespace {

std::string as_digits(XXH128_hash_t hash) {
  return fmt::format("{:016x}{:016x}", hash.high64, hash.low64);
}

}  // namespace

std::uint32_t crc32(ByteView bytes) { return libdeflate_crc32(0, bytes.data(), bytes.size()); }

std::string content_hash(ByteView bytes) {
  return as_digits(XXH3_128bits(bytes.data(), bytes.size()));
}

std::string content_hash_of_parts(const std::function<Bytes()>& next_part) {
  const std::unique_ptr<XXH3_state_t, decltype(&XXH3_freeState)> state(XXH3_createState(),
                                                                       XXH3_freeState);
  if (!state) throw std::bad_alloc();
  XXH3_128bits_reset(state.get());
  for (Bytes part = next_part(); !part.empty(); part = next_part())
    XXH3_128bits_update(state.get(), part.data(), part.size());
  return as_digits(XXH3_128bits_digest(state.get()));
}

}  // namespace palkiln
