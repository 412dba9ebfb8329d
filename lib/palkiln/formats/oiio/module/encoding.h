// How samples, as OpenImageIO hands them over, become pixels.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <optional>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

#include "palkiln/color/color_space.h"
#include "palkiln/color/linear_tables.h"
#include "palkiln/color/srgb.h"

namespace palkiln {

struct Encoding {
  bool linear = false;
  bool premultiplied = false;
  float gain = 1;
  std::optional<SrgbConverter> to_srgb;  ///< For any other space than sRGB or its linear light.
};

/// A 16-bit float of IEEE 754, by its bits.
enum class Half : std::uint16_t {};

inline float value_of(float sample) { return sample; }
inline float value_of(std::uint8_t sample) { return static_cast<float>(sample) * (1.0F / 255); }
inline float value_of(Half sample) {
  const auto bits = static_cast<std::uint32_t>(sample);
  const std::uint32_t size = bits & 0x7fff;
  const float magnitude = size >= 0x7c00
                              ? std::bit_cast<float>(size << 13 | 0x7f800000)  // Infinity or NaN.
                          : size < 0x400 ? static_cast<float>(size) * 0x1p-24F
                                         : std::bit_cast<float>(size << 13) * 0x1p112F;
  return bits == size ? magnitude : -magnitude;
}

/// `Sample` is a byte, a Half or a float. The first two have few enough values for a look-up table.
template <class Sample>
class PixelEncoder {
 public:
  /// A pixel is `stride` samples, with red, green, blue and alpha at `positions`; -1 means no
  /// alpha.
  PixelEncoder(const Encoding& encoding, int stride, std::array<int, 4> positions)
      : encoding_(encoding), stride_(stride), positions_(positions) {
    if constexpr (kHasTable) {
      if (encoding.to_srgb) return;
      table_.resize(1 << (8 * sizeof(Sample)));
      for (std::size_t i = 0; i < table_.size(); ++i)
        table_[i] = encode(value_of(static_cast<Sample>(i)) * encoding.gain);
    }
  }

  void encode_row(const Sample* samples, std::span<Rgba8> pixels) const {
    const auto [r, g, b, a] = positions_;
    const int stride = stride_;
    const std::uint8_t* table = table_.data();
    for (Rgba8& pixel : pixels) {
      const Sample* s = std::exchange(samples, samples + stride);
      if constexpr (kHasTable) {
        constexpr auto kOne = static_cast<Sample>(std::is_same_v<Sample, Half> ? 0x3c00 : 255);
        if (const Sample alpha = a < 0 ? kOne : s[a];
            table != nullptr && (alpha == kOne || alpha == Sample{})) {
          const auto look_up = [&](int position) {
            return table[static_cast<std::size_t>(s[position])];
          };
          pixel = with_alpha({look_up(r), look_up(g), look_up(b)}, alpha == kOne ? 255 : 0);
          continue;
        }
      }
      pixel = encode(value_of(s[r]), value_of(s[g]), value_of(s[b]), a < 0 ? 1 : value_of(s[a]));
    }
  }

 private:
  static constexpr bool kHasTable = !std::is_same_v<Sample, float>;

  static std::uint8_t to_byte(float value) {
    const float raised = (value > 0 ? std::min(value, 1.0F) : 0) * 255 + 0.5F;  // Never negative.
    return static_cast<std::uint8_t>(raised);
  }

  std::uint8_t encode(float value) const {
    return encoding_.linear ? byte_of_linear(value) : to_byte(value);
  }

  Rgba8 encode(float r, float g, float b, float alpha) const {
    const bool divides = encoding_.premultiplied && alpha > 0 && alpha < 1;
    if (encoding_.to_srgb) {
      const double cover = divides ? alpha : 1;
      return with_alpha((*encoding_.to_srgb)(r / cover, g / cover, b / cover), to_byte(alpha));
    }
    const float scale = divides ? encoding_.gain / alpha : encoding_.gain;
    return {encode(r * scale), encode(g * scale), encode(b * scale), to_byte(alpha)};
  }

  Encoding encoding_;
  int stride_;
  std::array<int, 4> positions_;
  std::vector<std::uint8_t> table_;
};

}  // namespace palkiln
