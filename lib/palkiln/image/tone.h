#pragma once

namespace palkiln {

/// Changes to a picture's colours. They apply in this order.
struct Tone {
  double exposure = 0;    ///< In stops, on linear light: -16 to 16.
  double contrast = 1;    ///< A factor on the encoded values, about their middle: 0 to 16.
  double saturation = 1;  ///< A factor on Oklab chroma: 0 to 16.
  bool operator==(const Tone&) const = default;
};

}  // namespace palkiln
