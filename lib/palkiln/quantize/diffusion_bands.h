// The SIMD kernel that diffuses a large picture.
//
// In diffusion each pixel waits for the one before it, so the kernel cuts the picture into bands of
// rows and gives each band a lane of the vector.
#pragma once

#include <atomic>
#include <cstdint>

#include "palkiln/image/image.h"
#include "palkiln/quantize/error_feedback.h"

namespace palkiln {

/// The rows above a band, or at the bottom of a tile, that are diffused only for their error. The
/// first real row then inherits about what it would have, and no seam shows.
inline constexpr int kWarmUpRows = 16;

inline constexpr std::size_t kDiffusionBoxes = 1 << 18;

/// How the error of a pixel is handed on.
struct Diffusion {
  const ErrorFeedback& feedback;
  float bound = 0;      ///< The error of each channel is clipped to this, on both sides of 0.
  float sixteenth = 0;  ///< The share of the error that is handed on, over 16.
  bool is_tile = false;

  /// The kernel's cache of choices, kept for later pictures: kDiffusionBoxes values, 0 at first.
  std::atomic<std::uint16_t>* boxes = nullptr;
};

inline constexpr int kBandsAtOnce = 16;

/// kBandsAtOnce bands of one height, each below the one before. They may run past the picture.
struct Bands {
  int top = 0, height = 0;
};

/// Writes the rows of `bands` in `result`. `plain` is `image` as it was matched without dither.
/// Bands do not depend on each other, so the result is the same on every CPU.
void diffuse_bands(const Diffusion& diffusion, const RgbaImage& image, const IndexedImage& plain,
                   Bands bands, Raster<std::uint8_t>& result);

}  // namespace palkiln
