#include "palkiln/color/srgb.h"

#include <algorithm>

#include <fmt/format.h>

#include "palkiln/base/portable_math.h"
#include "palkiln/base/text.h"
#include "palkiln/color/linear_tables.h"

namespace palkiln {
namespace {

// The transfer function of IEC 61966-2-1, and its inverse.
constexpr double decode(double value) {
  const double x = value / 255;
  return x <= 0.04045 ? x / 12.92 : portable::pow((x + 0.055) / 1.055, 2.4);
}

double encode(double light) {
  const double y = std::clamp(light, 0.0, 1.0);
  return 255 * (y <= 0.0031308 ? 12.92 * y : 1.055 * portable::pow(y, 1 / 2.4) - 0.055);
}

template <class Real>
constexpr std::array<Real, 256> decode_bytes(double offset) {
  std::array<Real, 256> table{};
  for (int i = 0; i < 256; ++i) table[i] = static_cast<Real>(decode(i + offset));
  return table;
}

constexpr auto kExactLinearOfByte = decode_bytes<double>(0);

// The same as `decode`, but quicker for whole bytes, which most values are at full light.
double decode_quickly(double value) {
  const auto byte = static_cast<std::uint8_t>(std::clamp(value, 0.0, 255.0));
  return value == byte ? kExactLinearOfByte[byte] : decode(value);
}

}  // namespace

constexpr std::array<float, 256> detail::kUpperEdge = decode_bytes<float>(0.5);

constexpr std::array<std::uint8_t, detail::kBuckets + 1> detail::kByteOfBucket = [] {
  std::array<std::uint8_t, kBuckets + 1> table{};
  std::uint8_t byte = 0;
  for (int i = 0; i <= kBuckets; ++i) {
    if (static_cast<float>(i) / kBuckets >= kUpperEdge[byte]) ++byte;
    table[i] = byte;
  }
  return table;
}();

constinit const std::array<float, 256> kLinearOfByte = decode_bytes<float>(0);

LinearRgb to_linear(Srgb8 color) {
  return {kExactLinearOfByte[color.r], kExactLinearOfByte[color.g], kExactLinearOfByte[color.b]};
}

LinearRgb to_linear(Srgb color) {
  return {decode_quickly(color.r), decode_quickly(color.g), decode_quickly(color.b)};
}

Srgb to_srgb(LinearRgb color) { return {encode(color.r), encode(color.g), encode(color.b)}; }

Srgb8 to_srgb8(Srgb color) {
  const auto round = [](double value) {
    return static_cast<std::uint8_t>(std::clamp(value + 0.5, 0.0, 255.0));
  };
  return {round(color.r), round(color.g), round(color.b)};
}

Srgb8 to_srgb8(LinearRgb color) { return to_srgb8(to_srgb(color)); }

std::string to_hex(Srgb8 color) { return fmt::format("{:06x}", to_number(color)); }

std::optional<Srgb8> from_hex(std::string_view text) {
  if (text.starts_with('#')) text.remove_prefix(1);
  if (text.size() != 6 || text[0] == '-' || text[0] == '+') return std::nullopt;
  const std::optional<int> number = to_int(text, 16);
  return number ? std::optional(rgb(*number)) : std::nullopt;
}

}  // namespace palkiln
