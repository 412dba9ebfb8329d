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

/// The `content_hash` of all the parts joined. Calls `next_part` until it returns no bytes.
std::string content_hash_of_parts(const std::function<Bytes()>& next_part);

}  // namespace palkiln
