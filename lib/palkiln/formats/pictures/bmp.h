#pragma once

#include "palkiln/formats/decoding.h"

namespace palkiln {

// BMP with a colour table. OpenImageIO reads the other kinds; of these it loses the indices, and
// it turns white to black in Blender's grey ones.

bool is_indexed_bmp(ByteView bytes);

Picture decode_indexed_bmp(ByteView bytes, const DecodeOptions& options = {});

}  // namespace palkiln
