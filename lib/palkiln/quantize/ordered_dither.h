#pragma once

#include <array>
#include <optional>
#include <span>
#include <vector>

#include "palkiln/image/image.h"
#include "palkiln/quantize/pattern_mixes.h"
#include "palkiln/quantize/quantize_options.h"

namespace palkiln {

/// The Bayer and the pattern dither. Thread-safe.
///
/// A pixel's index depends only on its colour and its place relative to the origin. So what stands
/// still in an animation stays still, and rows can be dithered in any order.
class OrderedDither {
 public:
  /// `feedback` must outlive this.
  OrderedDither(const ErrorFeedback& feedback, const QuantizeOptions& options);

  /// Dithers part of a row that begins at `start`, counted from the origin. `indices` holds the
  /// pixels as they were matched without dither. Holes stay, and so do colours that the palette
  /// has. `holes` is empty if there are none; otherwise the spans are of equal length.
  void apply(Point start, std::span<const Rgba8> pixels, std::span<const std::uint8_t> holes,
             std::span<std::uint8_t> indices) const;

 private:
  void pick(std::span<const Rgba8> colors, std::span<const std::uint8_t> ranks,
            std::span<std::uint8_t> indices) const;

  const ErrorFeedback& feedback_;
  std::vector<Rgba8> entries_;
  std::array<int, kRanks> bayer_offsets_{};
  std::optional<MixGrid> grid_;  // Only for the pattern dither.
};

}  // namespace palkiln
