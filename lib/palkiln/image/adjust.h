#pragma once

#include "palkiln/image/image.h"
#include "palkiln/image/tone.h"

namespace palkiln {

/// Changes the colours. Alpha stays as it is.
void adjust_tone(RgbaImage& image, const Tone& tone);

/// An unsharp mask of 3x3 pixels. Neighbours count by their alpha, so an edge gets no halo from
/// the colour under a hole.
RgbaImage sharpen(const RgbaImage& image, double amount, bool is_tile);

}  // namespace palkiln
