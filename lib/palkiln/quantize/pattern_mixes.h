#pragma once

#include <array>
#include <span>

#include "palkiln/platform/pages.h"
#include "palkiln/quantize/error_feedback.h"

namespace palkiln {

/// Thomas Knoll's pattern dither: a colour becomes a mix of 16 entries, each of which makes up for
/// the error of those before it. They are sorted darkest first, and a pixel takes the one of its
/// rank.
inline constexpr int kRanks = 16;
using PatternMix = std::array<std::uint8_t, kRanks>;

/// Mixes up to ErrorFeedback::kBatch colours side by side, as one colour's choices wait for each
/// other. `gain` is the share of the error that is made up for.
void mix_colors(const ErrorFeedback& feedback, float gain, std::span<const Srgb8> colors,
                std::span<PatternMix> mixes);

/// A render has far too many colours to mix each. This keeps the mixes of every third value of each
/// channel, for all pictures and threads, and makes them as they are needed.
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

}  // namespace palkiln
