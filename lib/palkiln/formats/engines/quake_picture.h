#pragma once

#include <string_view>

#include "palkiln/formats/picture.h"

namespace palkiln {

// Quake's two kinds of picture. In both, index 255 is a hole.

bool is_qpic(ByteView bytes);
Picture decode_qpic(ByteView bytes, const ReadOptions& options = {});
Bytes encode_qpic(const IndexedImage& image);

inline constexpr int kMiptexLevels = 4;

/// Index 255 is a hole only if the name starts with "{".
Picture decode_miptex(ByteView bytes, const ReadOptions& options = {});

/// Requires kMiptexLevels levels, and a name of at most 15 bytes. Throws Error for what Quake
/// would refuse.
Bytes encode_miptex(const Texture& texture, std::string_view name);

}  // namespace palkiln
