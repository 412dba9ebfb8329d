#pragma once

#include "palkiln/formats/decoding.h"

namespace palkiln {

/// TGA has no signature, but few other files have a header that makes sense as one.
bool looks_like_tga(ByteView bytes);

/// Reads colour-mapped, grey and true-colour files, with or without runs.
Picture decode_tga(ByteView bytes, const DecodeOptions& options = {});

}  // namespace palkiln
