#pragma once

#include "palkiln/formats/decoding.h"

namespace palkiln {

bool is_pcx(ByteView bytes);

/// Reads the indexed kinds, of 1 to 8 bits, and true colour.
Picture decode_pcx(ByteView bytes, const DecodeOptions& options = {});

/// 256 colours. The format has no transparency: holes keep the transparent index, and its colour.
Bytes encode_pcx(const IndexedImage& image, const Palette& palette);

}  // namespace palkiln
