#pragma once

#include <string_view>

#include "palkiln/formats/decoding.h"

namespace palkiln {

// Quake's two kinds of picture. In both, index 255 is a hole; the encoders require that key.

bool is_qpic(ByteView bytes);
Picture decode_qpic(ByteView bytes, const DecodeOptions& options = {});
Bytes encode_qpic(const IndexedImage& image);

inline constexpr int kMiptexLevels = 4;

/// The console's letters: bare indices with 0 for a hole, though the WAD calls them a texture.
inline constexpr std::string_view kQuakeFont = "conchars";
inline constexpr Size kQuakeFontSize{128, 128};

/// Index 255 is a hole only in a texture whose name starts with "{".
inline bool is_see_through_name(std::string_view name) { return name.starts_with('{'); }

Picture decode_miptex(ByteView bytes, const DecodeOptions& options = {});

/// Requires kMiptexLevels levels, and a name of at most 15 bytes. Throws Error for what Quake
/// would refuse.
Bytes encode_miptex(const Texture& texture, std::string_view name);

}  // namespace palkiln
