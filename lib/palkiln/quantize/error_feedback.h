#pragma once

#include <algorithm>
#include <array>
#include <string>

#include "palkiln/quantize/light.h"
#include "palkiln/quantize/matcher.h"

namespace palkiln {

/// The step that pattern and diffusion dither share: choosing an entry for a colour plus the error
/// of earlier choices. Thread-safe.
class ErrorFeedback {
 public:
  /// `matcher` chooses among the palette's usable entries, and must outlive this.
  ErrorFeedback(const Palette& palette, const Matcher& matcher)
      : matcher_(matcher), fallback_(palette, palette.usable(), Metric::kEuclidean) {
    for (int index = 0; index < palette.size(); ++index) lights_[index] = Light::of(palette[index]);
  }

  Light light_of(std::uint8_t index) const { return lights_[index]; }

  /// For a hue that the palette lacks, a perceptual metric keeps choosing one near miss while the
  /// error grows. Once it is large, Euclidean distance has a say: that finds the blue and green
  /// that make cyan.
  std::uint8_t choose(Light color, Light error) const {
    const Light wanted = color + error;
    const Srgb8 encoded = wanted.encoded();
    const std::uint8_t index = matcher_.nearest(encoded);
    if (error.squared_length() < kLargeError * kLargeError) return index;
    const std::uint8_t other = fallback_.nearest(encoded);
    const auto left_by = [&](std::uint8_t i) { return (wanted - lights_[i]).squared_length(); };
    return left_by(other) < left_by(index) ? other : index;
  }

 private:
  static constexpr float kLargeError = 0.28;
  const Matcher& matcher_;
  Matcher fallback_;
  std::array<Light, kPaletteSize> lights_{};
};

}  // namespace palkiln
