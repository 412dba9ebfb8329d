#pragma once

#include "palkiln/image/image.h"
#include "palkiln/values.h"

namespace palkiln {

/// Changes to a picture's colours. They apply in this order.
struct Tone {
  double exposure = 0;    ///< In stops, on linear light: -16 to 16.
  double contrast = 1;    ///< A factor on the encoded values, about their middle: 0 to 16.
  double saturation = 1;  ///< A factor on Oklab chroma: 0 to 16.
  bool operator==(const Tone&) const = default;
};

/// Changes the colours. Alpha stays as it is.
void adjust_tone(RgbaImage& image, const Tone& tone);

/// An unsharp mask of 3x3 pixels. Neighbours count by their alpha, so an edge gets no halo from
/// the colour under a hole.
RgbaImage sharpen(const RgbaImage& image, double amount, bool is_tile);

}  // namespace palkiln
