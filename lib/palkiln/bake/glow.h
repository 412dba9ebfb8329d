#pragma once

#include "palkiln/base/warning.h"
#include "palkiln/image/image.h"
#include "palkiln/values.h"

namespace palkiln {

/// A glow mask with an alpha of 255 where it is light, and 0 elsewhere. Throws Error unless it is
/// empty or as large as its `picture`.
RgbaImage read_glow(RgbaImage mask, Size picture);

/// A warning if many of the pixels under the glow `mask`, which may be empty, are nothing like the
/// fullbrights that they got in `result`.
Warnings check_glow(const RgbaImage& colors, const RgbaImage& mask, const IndexedImage& result,
                    const Palette& palette);

}  // namespace palkiln
