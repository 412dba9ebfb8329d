#pragma once

#include <array>

#include "palkiln/color/linear_tables.h"
#include "palkiln/color/srgb.h"
#include "palkiln/quantize/matcher.h"

namespace palkiln {

/// Linear light in single precision, for loops over pixels.
struct Light {
  float r = 0, g = 0, b = 0;

  static Light of(Srgb8 color) {
    return {kLinearOfByte[color.r], kLinearOfByte[color.g], kLinearOfByte[color.b]};
  }
  Srgb8 encoded() const { return {byte_of_linear(r), byte_of_linear(g), byte_of_linear(b)}; }
  float luminance() const { return 0.2126F * r + 0.7152F * g + 0.0722F * b; }
  float squared_length() const { return r * r + g * g + b * b; }

  friend Light operator+(Light p, Light q) { return {p.r + q.r, p.g + q.g, p.b + q.b}; }
  friend Light operator-(Light p, Light q) { return {p.r - q.r, p.g - q.g, p.b - q.b}; }
  friend Light operator*(Light p, float k) { return {p.r * k, p.g * k, p.b * k}; }
  Light& operator+=(Light other) { return *this = *this + other; }
};

/// The step that diffusion repeats: choosing an entry for a colour plus the error
/// of earlier choices. Thread-safe.
///
/// For a hue that the palette lacks, a perceptual metric keeps choosing one near miss while the
/// error grows. So once the error is large, the Euclidean nearest entry competes too: that finds
/// the blue and green that make cyan.
class ErrorFeedback {
 public:
  static constexpr float kLargeError = 0.28;  ///< As a length in linear light.

  /// `matcher` must choose among `entries`. `matcher` and `palette` must outlive this object.
  ErrorFeedback(const Palette& palette, const IndexSet& entries, const Matcher& matcher);

  const Palette& palette() const { return palette_; }
  const IndexSet& entries() const { return entries_; }
  const Matcher& matcher() const { return matcher_; }
  const Matcher& fallback() const { return fallback_; }  ///< Matches by Euclidean distance.

  Light light_of(std::uint8_t index) const { return lights_[index]; }

  std::uint8_t choose(Light color, Light error) const {
    const Srgb8 encoded = (color + error).encoded();
    const std::uint8_t index = matcher_.nearest(encoded);
    if (error.squared_length() < kLargeError * kLargeError) return index;
    const std::uint8_t other = fallback_.nearest(encoded);
    const auto left_by = [&](std::uint8_t i) {
      return (color + error - lights_[i]).squared_length();
    };
    return left_by(other) < left_by(index) ? other : index;
  }

 private:
  const Palette& palette_;
  IndexSet entries_;
  const Matcher& matcher_;
  Matcher fallback_;
  std::array<Light, kPaletteSize> lights_{};
};

}  // namespace palkiln
