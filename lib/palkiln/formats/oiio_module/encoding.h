// How samples, as OpenImageIO hands them over, become pixels.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <type_traits>
#include <vector>

#include "palkiln/color/linear_tables.h"
#include "palkiln/color/srgb.h"

namespace palkiln {

struct Encoding {
  bool linear = false;
  bool premultiplied = false;
  float gain = 1;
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

/// `Sample` is a byte, a Half or a float. The first two have few enough values for a table.
template <class Sample>
class PixelEncoder {
 public:
  explicit PixelEncoder(Encoding encoding) : encoding_(encoding) {
    if constexpr (kHasTable) {
      table_.resize(1 << (8 * sizeof(Sample)));
      for (std::size_t i = 0; i < table_.size(); ++i)
        table_[i] = encode(value_of(static_cast<Sample>(i)) * encoding.gain);
    }
  }

  Rgba8 operator()(Sample r, Sample g, Sample b, float alpha) const {
    const bool divides = encoding_.premultiplied && alpha > 0 && alpha < 1;
    if constexpr (kHasTable) {
      const auto look_up = [&](Sample sample) { return table_[static_cast<std::size_t>(sample)]; };
      if (!divides) return {look_up(r), look_up(g), look_up(b), to_byte(alpha)};
    }
    const float scale = divides ? encoding_.gain / alpha : encoding_.gain;
    return {encode(value_of(r) * scale), encode(value_of(g) * scale), encode(value_of(b) * scale),
            to_byte(alpha)};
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

  Encoding encoding_;
  std::vector<std::uint8_t> table_;
};

}  // namespace palkiln
