#pragma once

#include <cstdint>
#include <string>

#include "palkiln/base/bytes.h"

namespace palkiln {

/// The CRC-32 of zlib and PNG.
std::uint32_t crc32(ByteView bytes);

/// 32 hex digits that stand for `bytes`: good against accidents, not against forgery.
std::string content_hash(ByteView bytes);

}  // namespace palkiln
