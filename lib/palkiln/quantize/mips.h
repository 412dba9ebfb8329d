#pragma once

#include <vector>

#include "palkiln/quantize/quantizer.h"

namespace palkiln {

/// `top` and the smaller levels after it, `count` in all. `source` is `top` in true colour; it may
/// be empty if `count` is 1.
///
/// With the area filter, each level is filtered from `source` in linear light and then matched, so
/// the colour of a hole never shows. Each level has as large a share of solid texels as `top`, so
/// that a fence does not thin out with distance. A texel is a fullbright only if most of the texels
/// that it stands for are fullbrights.
///
/// With the crisp filter, each texel copies one texel of `source`. It keeps that texel's index if
/// the entry is a fullbright or has exactly the texel's colour, so indexed art gains no new
/// entries.
std::vector<IndexedImage> make_mips(IndexedImage top, RgbaImage source, int count,
                                    const Quantizer& quantizer, Filter filter = Filter::kArea);

}  // namespace palkiln
