// TEX, our own texture format. docs/formats.md describes it.
#pragma once

#include "palkiln/formats/picture.h"

namespace palkiln {

bool is_tex(ByteView bytes);
Picture decode_tex(ByteView bytes, const ReadOptions& options = {});
Bytes encode_tex(const Texture& texture, const Palette& palette, const WriteOptions& options = {});

/// The CRC-32 of the colours that `texture` uses, by which a TEX shows that it has gone stale.
std::uint32_t palette_crc(const Texture& texture, const Palette& palette);

/// True if `picture` has a CRC, and it is not that of `palette`.
bool is_stale(const IndexedPicture& picture, const Palette& palette);

inline constexpr std::string_view kStaleWarning =
    "it is stale: it was made with another palette; convert its source again, or use `palkiln "
    "palette remap`";

}  // namespace palkiln
