#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "palkiln/color/metric_space.h"
#include "palkiln/quantize/matcher.h"
#include "palkiln/quantize/quantize_options.h"

namespace palkiln {

/// A PatternMix is the entries that together stand for one colour, darkest first. A pixel's rank in
/// the dither matrix says which of them it takes.
inline constexpr int kRanks = 16;
using PatternMix = std::array<std::uint8_t, kRanks>;

/// Chooses entries whose light averages to a colour: any number of them for the pattern dither, and
/// two for Bayer's. Thread-safe.
///
/// The closest average often needs a few entries of quite another hue or lightness, which show as
/// specks. So each entry is charged for standing out more than the palette makes necessary.
class Mixer {
 public:
  /// `matcher` must outlive this.
  Mixer(const Palette& palette, const Matcher& matcher, const QuantizeOptions& options);

  struct Result {
    PatternMix mix{};
    /// The closest of the candidates that are darker than the colour, and the closest of those that
    /// are lighter. Where one side has no candidate, it is the nearest entry.
    std::uint8_t darker = 0, lighter = 0;
  };

  /// Mixes `color` from its nearest entry and `candidates`, of which there are at most 256.
  Result mix(Srgb8 color, std::span<const std::uint8_t> candidates) const;

 private:
  struct Offers;

  void set_charges(Srgb8 color, Offers& offers, Result& result) const;
  void set_errors(Srgb8 color, Offers& offers) const;
  static PatternMix mix_many(const Offers& offers);
  static PatternMix mix_two(const Offers& offers);

  const Matcher& matcher_;
  float strength_;
  bool mixes_two_;
  std::array<MetricPoint, kPaletteSize> points_{};  // In tuned Oklab.
  std::array<std::array<float, 3>, kPaletteSize> cones_{};
  std::array<std::uint8_t, kPaletteSize> lightness_order_{};
  // The slope of Oklab's cube root, at the light of each byte.
  std::array<float, 256> slope_of_byte_{};
};

}  // namespace palkiln
