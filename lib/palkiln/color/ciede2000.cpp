// After Sharma, Wu and Dalal, "The CIEDE2000 color-difference formula", Color Research and
// Application 30(1), 2005. Angles are in degrees.
#include "palkiln/color/ciede2000.h"

#include <cmath>

#include <Eigen/Core>

#include "palkiln/base/portable_math.h"

namespace palkiln {
namespace {

double square(double x) { return x * x; }
double sine(double degrees) { return portable::sin(portable::radians(degrees)); }
double cosine(double degrees) { return portable::cos(portable::radians(degrees)); }
double length(double a, double b) { return std::sqrt(a * a + b * b); }

double angle(double a, double b) {
  const double degrees = portable::degrees(portable::atan2(b, a));
  return degrees < 0 ? degrees + 360 : degrees;
}

// Rises from 0 for greys to 1 for vivid colours.
double vividness(double chroma) {
  const double seventh = square(square(chroma) * chroma) * chroma;
  return std::sqrt(seventh / (seventh + 6'103'515'625));  // 25^7
}

double compress(double x) {
  return x > 216.0 / 24389 ? portable::cbrt(x) : x * 841 / 108 + 4.0 / 29;
}

}  // namespace

Cielab to_cielab(LinearRgb color) {
  static const Eigen::Matrix3d kXyzFromLinear{{0.4124564, 0.3575761, 0.1804375},
                                              {0.2126729, 0.7151522, 0.0721750},
                                              {0.0193339, 0.1191920, 0.9503041}};
  static const Eigen::Vector3d kWhitePoint = kXyzFromLinear.rowwise().sum();
  const Eigen::Vector3d xyz = kXyzFromLinear * Eigen::Vector3d(color.r, color.g, color.b);
  const Eigen::Vector3d f = xyz.cwiseQuotient(kWhitePoint).unaryExpr(&compress);
  return {116 * f[1] - 16, 500 * (f[0] - f[1]), 200 * (f[1] - f[2])};
}

Cielab to_cielab(Srgb8 color) { return to_cielab(to_linear(color)); }

double ciede2000(Cielab first, Cielab second) {
  const double stretch =
      1.5 - vividness((length(first.a, first.b) + length(second.a, second.b)) / 2) / 2;
  const double c1 = length(stretch * first.a, first.b);
  const double c2 = length(stretch * second.a, second.b);
  const double h1 = angle(stretch * first.a, first.b);
  const double h2 = angle(stretch * second.a, second.b);

  double turn = h2 - h1;
  double hue = (h1 + h2) / 2;
  if (c1 * c2 == 0) {
    turn = 0;
    hue = h1 + h2;
  } else if (std::abs(turn) > 180 + 1e-10) {  // Opposite hues must not wrap by a rounding error.
    turn -= std::copysign(360, turn);
    hue += hue < 180 ? 180 : -180;
  }

  const double chroma = (c1 + c2) / 2;
  const double off_middle = square((first.l + second.l) / 2 - 50);
  const double hue_weight = 1 - 0.17 * cosine(hue - 30) + 0.24 * cosine(2 * hue) +
                            0.32 * cosine(3 * hue + 6) - 0.20 * cosine(4 * hue - 63);

  const double dl = (second.l - first.l) / (1 + 0.015 * off_middle / std::sqrt(20 + off_middle));
  const double dc = (c2 - c1) / (1 + 0.045 * chroma);
  const double dh = 2 * std::sqrt(c1 * c2) * sine(turn / 2) / (1 + 0.015 * chroma * hue_weight);
  const double blue_tilt =
      2 * vividness(chroma) * sine(60 * portable::exp(-square((hue - 275) / 25)));
  return std::sqrt(dl * dl + dc * dc + dh * dh - blue_tilt * dc * dh);
}

}  // namespace palkiln
