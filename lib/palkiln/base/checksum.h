#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "palkiln/base/bytes.h"

namespace palkiln {

/// The CRC-32 of zlib and PNG.
std::uint32_t crc32(ByteView bytes);

/// 32 hex digits that stand for `bytes`: good against accidents, not against forgery.
std::string content_hash(ByteView bytes);

/// The same hash, of all that `next_part` gives until it gives nothing.
std::string content_hash_of_parts(const std::function<Bytes()>& next_part);

}  // namespace palkiln
