// TEX, our own texture format. docs/formats.md describes it.
#pragma once

#include "palkiln/formats/decoding.h"

namespace palkiln {

bool is_tex(ByteView bytes);
Picture decode_tex(ByteView bytes, const DecodeOptions& options = {});
Bytes encode_tex(const Texture& texture, const Palette& palette, const WriteOptions& options = {});

}  // namespace palkiln
