#pragma once

#include "palkiln/base/pages.h"
#include "palkiln/quantize/diffusion_bands.h"
#include "palkiln/quantize/quantize_options.h"

namespace palkiln {

/// Floyd and Steinberg's dither, serpentine and in linear light. Thread-safe.
///
/// The error is bounded, and ends at a hole or at a pixel whose colour the palette has, which keeps
/// its entry. With `options.wrap` it carries on across the picture's edges.
class DiffusionDither {
 public:
  /// `feedback` must outlive this.
  DiffusionDither(const ErrorFeedback& feedback, const QuantizeOptions& options);

  /// Rewrites the solid pixels of `result`, which holds `image` as it was matched without dither.
  void apply(const RgbaImage& image, IndexedImage& result) const;

 private:
  Pages boxes_;
  Diffusion diffusion_;
};

}  // namespace palkiln
