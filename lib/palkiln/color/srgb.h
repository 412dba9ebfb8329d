#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace palkiln {

/// A colour as palettes and pictures store it.
struct Srgb8 {
  std::uint8_t r = 0, g = 0, b = 0;

  auto operator<=>(const Srgb8&) const = default;
};

/// sRGB on the scale of Srgb8, 0 to 255, but not rounded.
struct Srgb {
  double r = 0, g = 0, b = 0;
};

/// Amounts of light: 0 is black and 1 is white.
struct LinearRgb {
  double r = 0, g = 0, b = 0;
};

/// A pixel: sRGB with straight alpha.
struct Rgba8 {
  std::uint8_t r = 0, g = 0, b = 0, a = 0;

  constexpr Srgb8 rgb() const { return {r, g, b}; }
  bool operator==(const Rgba8&) const = default;
};

inline constexpr Srgb8 kBlack{0, 0, 0};
inline constexpr Srgb8 kWhite{255, 255, 255};
inline constexpr Srgb8 kKeyPink{255, 0, 255};

constexpr Rgba8 with_alpha(Srgb8 color, std::uint8_t alpha = 255) {
  return {color.r, color.g, color.b, alpha};
}

/// The colour as the number 0xRRGGBB, and back.
constexpr std::uint32_t to_number(Srgb8 color) { return color.r << 16 | color.g << 8 | color.b; }
constexpr Srgb8 rgb(std::uint32_t number) {
  return {static_cast<std::uint8_t>(number >> 16), static_cast<std::uint8_t>(number >> 8),
          static_cast<std::uint8_t>(number)};
}

constexpr Srgb to_srgb(Srgb8 color) { return {1.0 * color.r, 1.0 * color.g, 1.0 * color.b}; }

/// The point `share` of the way from `from` to `to`, on the encoded values.
constexpr Srgb mix(Srgb from, Srgb to, double share) {
  const auto between = [&](double a, double b) { return a * (1 - share) + b * share; };
  return {between(from.r, to.r), between(from.g, to.g), between(from.b, to.b)};
}

LinearRgb to_linear(Srgb8 color);
LinearRgb to_linear(Srgb color);

// These clip what lies outside the gamut.
Srgb to_srgb(LinearRgb color);
Srgb8 to_srgb8(Srgb color);
Srgb8 to_srgb8(LinearRgb color);

/// "rrggbb".
std::string to_hex(Srgb8 color);

/// Six hex digits in either case, after an optional "#".
std::optional<Srgb8> from_hex(std::string_view text);

}  // namespace palkiln
