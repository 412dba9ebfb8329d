#pragma once

#include <optional>
#include <span>

#include "palkiln/base/bytes.h"

namespace palkiln {

/// No zlib stream inflates to more than this many times its size.
inline constexpr std::size_t kMaxInflation = 1032;

/// Returns how much of `out` was filled, or nothing if the stream is damaged or does not fit.
std::optional<std::size_t> inflate(ByteView stream, std::span<std::uint8_t> out);

Bytes deflate(ByteView bytes);

}  // namespace palkiln
