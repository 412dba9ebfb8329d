// Elementary functions that give the same bits on every machine.
//
// Those of the C library differ in their last digit from one system to the next, and a last digit
// can decide between two palette entries. These use only operations that IEEE 754 rounds exactly.
// They are good to about 1e-15 for finite arguments of ordinary size.
#pragma once

#include <bit>
#include <cstdint>
#include <numbers>

namespace palkiln::portable {

/// Requires a positive, normal `x`.
constexpr double log(double x) {
  const auto bits = std::bit_cast<std::int64_t>(x);
  const std::int64_t exponent = (bits - std::bit_cast<std::int64_t>(0.75)) >> 52;
  const auto mantissa = std::bit_cast<double>(bits - (exponent << 52));  // 0.75 to 1.5
  const double t = (mantissa - 1) / (mantissa + 1);
  double series = 0;
  for (int n = 21; n > 0; n -= 2) series = series * t * t + 1.0 / n;
  return 2 * t * series + static_cast<double>(exponent) * std::numbers::ln2;
}

/// Requires `x` below 700.
constexpr double exp(double x) {
  if (x < -700) return 0;
  const auto exponent = static_cast<std::int64_t>(x / std::numbers::ln2 + (x < 0 ? -0.5 : 0.5));
  const double rest = x - static_cast<double>(exponent) * std::numbers::ln2;
  double series = 1;
  for (int n = 13; n > 0; --n) series = 1 + series * (rest / n);
  return series * std::bit_cast<double>((exponent + 1023) << 52);
}

/// Zero where `base` is not positive.
constexpr double pow(double base, double exponent) {
  return base > 0 ? exp(exponent * log(base)) : 0;
}

double cbrt(double x);
double sin(double radians);
double cos(double radians);

/// The angle of (x, y), from -pi to pi; 0 at the origin.
double atan2(double y, double x);

constexpr double radians(double degrees) { return degrees * (std::numbers::pi / 180); }
constexpr double degrees(double radians) { return radians * (180 / std::numbers::pi); }

}  // namespace palkiln::portable
