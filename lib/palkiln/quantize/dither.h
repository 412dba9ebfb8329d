#pragma once

#include <array>

#include "palkiln/image/image.h"
#include "palkiln/quantize/error_feedback.h"
#include "palkiln/quantize/matcher.h"
#include "palkiln/quantize/pattern_mixes.h"

namespace palkiln {

/// What the dithers choose from. Each of them rewrites the solid pixels of `result`, which holds
/// `image` as it was matched without dither.
struct DitherContext {
  const Palette& palette;
  const Matcher& matcher;
  const ErrorFeedback& feedback;
  float strength = 1;     ///< 0 changes nothing.
  bool is_exact = false;  ///< As `QuantizeOptions::exact_dither`.
};

// In these two a pixel's index depends only on its colour and its place relative to the origin, so
// what stands still in an animation stays still. A colour that the palette has is left alone.
void dither_bayer(const DitherContext& context, const RgbaImage& image, IndexedImage& result);
/// Without a `grid`, each pixel is mixed by itself.
void dither_pattern(const DitherContext& context, const MixGrid* grid, const RgbaImage& image,
                    IndexedImage& result);

/// Serpentine, in linear light. The error is bounded, and ends at a hole. With `is_tile` it carries
/// on across the picture's edges.
void dither_diffusion(const DitherContext& context, const RgbaImage& image, bool is_tile,
                      IndexedImage& result);

}  // namespace palkiln
