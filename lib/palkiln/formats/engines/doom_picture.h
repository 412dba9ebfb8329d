#pragma once

#include "palkiln/formats/decoding.h"

namespace palkiln {

// Doom's two kinds of picture. Neither has a signature or holds colours.

/// True if the header and every column's offset make sense.
bool is_doom_patch(ByteView bytes);

/// Reads tall patches too. The origin is always set.
Picture decode_doom_patch(ByteView bytes, const DecodeOptions& options = {});

/// Without `tall`, throws Error for a height that only source ports can draw.
Bytes encode_doom_patch(const IndexedImage& image, bool tall = false);

inline constexpr Size kFlatSize{64, 64};

inline bool fits_doom_flat(ByteView bytes) { return bytes.size() == kFlatSize.area(); }

Picture decode_doom_flat(ByteView bytes, const DecodeOptions& options = {});

/// Throws Error for any other size than kFlatSize, and for holes.
Bytes encode_doom_flat(const IndexedImage& image);

}  // namespace palkiln
