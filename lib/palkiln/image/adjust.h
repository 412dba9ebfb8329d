#pragma once

#include "palkiln/image/image.h"

namespace palkiln {

struct Tone {
  double exposure = 0;    ///< In stops, on linear light.
  double contrast = 1;    ///< A factor on the encoded values, about their middle.
  double saturation = 1;  ///< A factor on Oklab chroma.

  bool operator==(const Tone&) const = default;
};

/// Applies the three in that order. Alpha stays as it is.
void adjust_tone(RgbaImage& image, const Tone& tone);

/// An unsharp mask of 3x3 pixels. Neighbours count by their alpha, so an edge gets no halo from
/// the colour under a hole.
RgbaImage sharpen(const RgbaImage& image, double amount, bool is_tile);

}  // namespace palkiln
