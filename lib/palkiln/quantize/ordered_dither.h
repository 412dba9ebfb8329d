#pragma once

#include <array>
#include <optional>
#include <span>
#include <vector>

#include "palkiln/base/pages.h"
#include "palkiln/image/image.h"
#include "palkiln/quantize/error_feedback.h"
#include "palkiln/quantize/quantize_options.h"

namespace palkiln {

/// Thomas Knoll's pattern dither: a colour becomes a mix of 16 entries, each of which makes up for
/// the error of those before it. They are sorted darkest first, and a pixel takes the one of its
/// rank.
inline constexpr int kRanks = 16;
using PatternMix = std::array<std::uint8_t, kRanks>;

/// A render has far too many colours to mix each. This grid keeps the mixes of every third value of
/// each channel, for all pictures and threads, and makes them as they are needed.
class MixGrid {
 public:
  /// `feedback` must outlive this.
  MixGrid(const ErrorFeedback& feedback, float strength);

  /// For each colour, the entry of that rank in its mix. Requires spans of equal length.
  void pick(std::span<const Rgba8> colors, std::span<const std::uint8_t> ranks,
            std::span<std::uint8_t> indices) const;

 private:
  const ErrorFeedback& feedback_;
  float gain_;
  Pages states_, mixes_;
};

/// The Bayer and the pattern dither. Thread-safe.
///
/// A pixel's index depends only on its colour and its position relative to the origin. So what
/// stands still in an animation stays still, and rows can be dithered in any order.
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
