#pragma once

#include <vector>

#include "palkiln/base/bytes.h"
#include "palkiln/image/image.h"

namespace palkiln {

// Khronos's KTX 2, uncompressed. Without `is_array` there must be one layer.

/// Writes indices as R8_UNORM, since three.js refuses R8_UINT.
Bytes encode_ktx2(const Texture& texture, bool is_array);

/// Writes colours as R8G8B8A8_SRGB, from `levels[level][layer]`.
Bytes encode_ktx2(const std::vector<std::vector<RgbaImage>>& levels, bool is_array);

}  // namespace palkiln
