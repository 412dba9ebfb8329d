#pragma once

#include "palkiln/image/image.h"
#include "palkiln/quantize/error_feedback.h"
#include "palkiln/quantize/quantize_options.h"

namespace palkiln {

/// Floyd and Steinberg's dither, serpentine and in linear light. It rewrites the solid pixels of
/// `result`, whose holes must be marked already.
///
/// The error is bounded, and ends at a hole. With `options.wrap` it carries on across the picture's
/// edges.
void dither_diffusion(const ErrorFeedback& feedback, const QuantizeOptions& options,
                      const RgbaImage& image, IndexedImage& result);

}  // namespace palkiln
