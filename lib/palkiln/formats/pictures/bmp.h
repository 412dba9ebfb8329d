#pragma once

#include "palkiln/formats/decoding.h"

namespace palkiln {

// BMP. OpenImageIO loses its indices, and misreads channel masks and Blender's grey files.

bool is_bmp(ByteView bytes);

/// True of a BMP that has a palette.
bool is_indexed_bmp(ByteView bytes);

Picture decode_bmp(ByteView bytes, const DecodeOptions& options = {});

}  // namespace palkiln
