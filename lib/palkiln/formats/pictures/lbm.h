#pragma once

#include "palkiln/formats/decoding.h"

namespace palkiln {

/// Deluxe Paint's two forms: ILBM, in bit planes, and PBM, with a byte a pixel.
bool is_lbm(ByteView bytes);

Picture decode_lbm(ByteView bytes, const DecodeOptions& options = {});

}  // namespace palkiln
