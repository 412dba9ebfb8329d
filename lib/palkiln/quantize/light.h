#pragma once

#include "palkiln/color/linear_tables.h"
#include "palkiln/color/srgb.h"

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

}  // namespace palkiln
