#include "palkiln/base/portable_math.h"

#include <cmath>

namespace palkiln::portable {
namespace {

using std::numbers::pi;

// For `t` from 0 to 1.
double atan(double t) {
  // Two halvings of the angle bring t under 0.2, where the series is short.
  for (int i = 0; i < 2; ++i) t /= 1 + std::sqrt(1 + t * t);
  double series = 0;
  for (int n = 21; n > 0; n -= 2) series = 1.0 / n - series * t * t;
  return 4 * t * series;
}

}  // namespace

double cbrt(double x) {
  const double size = std::abs(x);
  if (size < 1e-200) return 0;
  // Dividing the exponent by 3 gives a guess within 6% of the root, and each Halley step cubes the
  // error.
  constexpr std::uint64_t kBias = std::bit_cast<std::uint64_t>(1.0) / 3 * 2;
  auto root = std::bit_cast<double>(std::bit_cast<std::uint64_t>(size) / 3 + kBias);
  for (int i = 0; i < 3; ++i) {
    const double cube = root * root * root;
    root *= (cube + 2 * size) / (2 * cube + size);
  }
  return std::copysign(root, x);
}

double sin(double radians) {
  const double half_turns = std::floor(radians / pi + 0.5);
  const double x = radians - half_turns * pi;
  double series = 1;
  for (int n = 21; n > 1; n -= 2) series = 1 - series * (x * x / (n * (n - 1)));
  return static_cast<std::int64_t>(half_turns) % 2 == 0 ? x * series : -x * series;
}

double cos(double radians) { return sin(radians + pi / 2); }

double atan2(double y, double x) {
  if (x == 0 && y == 0) return 0;
  const double across = std::abs(x);
  const double up = std::abs(y);
  const double in_quadrant = up <= across ? atan(up / across) : pi / 2 - atan(across / up);
  const double angle = x < 0 ? pi - in_quadrant : in_quadrant;
  return y < 0 ? -angle : angle;
}

}  // namespace palkiln::portable
