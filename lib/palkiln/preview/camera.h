#pragma once

#include "palkiln/base/portable_math.h"

namespace palkiln {

/// In tiles.
struct Vector2 {
  double x = 0, y = 0;

  friend Vector2 operator+(Vector2 p, Vector2 q) { return {p.x + q.x, p.y + q.y}; }
  friend Vector2 operator-(Vector2 p, Vector2 q) { return {p.x - q.x, p.y - q.y}; }
  friend Vector2 operator*(Vector2 p, double k) { return {p.x * k, p.y * k}; }
  friend double dot(Vector2 p, Vector2 q) { return p.x * q.x + p.y * q.y; }
};

/// The tile that a coordinate lies in.
inline std::int64_t whole(double coordinate) {
  const auto truncated = static_cast<std::int64_t>(coordinate);
  return truncated - (coordinate < static_cast<double>(truncated) ? 1 : 0);
}

struct Camera {
  Vector2 position{0.5, 0.5};
  double degrees = 0;  ///< 0 looks along x, and 90, a turn to the right, along y.

  Vector2 forward() const {
    return {portable::cos(portable::radians(degrees)), portable::sin(portable::radians(degrees))};
  }
  Vector2 right() const { return {-forward().y, forward().x}; }
};

/// How far from the camera a tile can be, along either axis, and still be drawn.
inline double reach_for(double view_distance) { return 1.25 * view_distance + 3; }

}  // namespace palkiln
