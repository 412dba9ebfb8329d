#include "palkiln/color/oklab.h"

#include <algorithm>
#include <cmath>

#include <Eigen/Core>
#include <Eigen/LU>

#include "palkiln/base/portable_math.h"
#include "palkiln/color/oklab_constants.h"

namespace palkiln {
namespace {

using Matrix = Eigen::Matrix<double, 3, 3, Eigen::RowMajor>;
using MatrixView = Eigen::Map<const Matrix>;
using Vector = Eigen::Vector3d;

}  // namespace

Oklab to_oklab(LinearRgb color) {
  const Vector lms = MatrixView(kLmsFromLinear.data()) * Vector(color.r, color.g, color.b);
  const Vector roots = lms.unaryExpr(&portable::cbrt);
  const Vector lab = MatrixView(kLabFromRoots.data()) * roots;
  return {lab[0], lab[1], lab[2]};
}

Oklab to_oklab(Srgb8 color) { return to_oklab(to_linear(color)); }

LinearRgb to_linear(Oklab color) {
  static const Matrix kRootsFromLab = MatrixView(kLabFromRoots.data()).inverse();
  static const Matrix kLinearFromLms = MatrixView(kLmsFromLinear.data()).inverse();
  const Vector roots = kRootsFromLab * Vector(color.l, color.a, color.b);
  const Vector linear = kLinearFromLms * roots.array().cube().matrix();
  return {linear[0], linear[1], linear[2]};
}

double chroma(Oklab color) { return std::sqrt(color.a * color.a + color.b * color.b); }

double hue(Oklab color) {
  const double degrees = portable::degrees(portable::atan2(color.b, color.a));
  return degrees < 0 ? degrees + 360 : degrees;
}

Oklab from_polar(double lightness, double chroma, double hue_degrees) {
  const double angle = portable::radians(hue_degrees);
  return {lightness, chroma * portable::cos(angle), chroma * portable::sin(angle)};
}

Srgb8 into_gamut(Oklab color) {
  constexpr double kSlack = 1e-4;
  const auto light_at = [&](double share) {
    return to_linear(Oklab{color.l, color.a * share, color.b * share});
  };
  double share = 1;
  for (double step = 0.5; step > kSlack; step /= 2) {
    const auto [r, g, b] = light_at(share);
    const bool fits = std::min({r, g, b}) > -kSlack && std::max({r, g, b}) < 1 + kSlack;
    if (fits && share == 1) break;
    share += fits ? step : -step;
  }
  return to_srgb8(light_at(share));
}

double toe(double lightness) {
  const double u = kToe3 * lightness - kToe1;
  return (u + std::sqrt(u * u + 4 * kToe2 * kToe3 * lightness)) / 2;
}

double inverse_toe(double revised_lightness) {
  return revised_lightness * (revised_lightness + kToe1) / (kToe3 * (revised_lightness + kToe2));
}

}  // namespace palkiln
