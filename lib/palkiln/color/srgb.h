#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "palkiln/values.h"

namespace palkiln {

/// sRGB on the scale of Srgb8, 0 to 255, but not rounded.
struct Srgb {
  double r = 0, g = 0, b = 0;
};

/// Amounts of light: 0 is black and 1 is white.
struct LinearRgb {
  double r = 0, g = 0, b = 0;
};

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

}  // namespace palkiln
