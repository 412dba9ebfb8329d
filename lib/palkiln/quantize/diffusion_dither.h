#pragma once

#include <array>

#include "palkiln/image/image.h"
#include "palkiln/quantize/light.h"
#include "palkiln/quantize/matcher.h"
#include "palkiln/quantize/quantize_options.h"

namespace palkiln {

/// Floyd and Steinberg's dither, serpentine and in linear light. Thread-safe.
///
/// The error is bounded, and ends at a hole or at a pixel whose colour the palette has, which keeps
/// its entry. With `options.wrap` it carries on across the picture's edges.
class DiffusionDither {
 public:
  /// `matcher` must choose among `entries`. `matcher` and `palette` must outlive this object.
  DiffusionDither(const Palette& palette, const IndexSet& entries, const Matcher& matcher,
                  const QuantizeOptions& options);

  /// Rewrites the solid pixels of `result`, which holds `image` as it was matched without dither.
  void apply(const RgbaImage& image, IndexedImage& result) const;

 private:
  std::uint8_t choose(Light color, Light error) const;

  const Palette& palette_;
  const Matcher& matcher_;
  Matcher euclidean_;
  std::array<Light, kPaletteSize> lights_{};
  float bound_;      // The error of each channel is clipped to this, on both sides of 0.
  float sixteenth_;  // The share of the error that is handed on, over 16.
  bool is_tile_;
};

}  // namespace palkiln
