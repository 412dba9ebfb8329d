#pragma once

#include "palkiln/formats/decoding.h"

namespace palkiln {

// OpenRaster's and Krita's files. Both are zip archives that begin with their type, and that hold
// the flattened picture as a PNG.

bool is_open_raster(ByteView bytes);
bool is_krita(ByteView bytes);

Picture decode_merged_picture(ByteView bytes, const DecodeOptions& options = {});

}  // namespace palkiln
