#include "palkiln/color/metric_space.h"

#include <bit>
#include <cmath>

#include "palkiln/color/oklab_constants.h"

namespace palkiln {
namespace {

#include "palkiln/color/metric_formula.h"

struct ScalarMath {
  using Real = float;

  static float splat(float value) { return value; }
  static float sqrt(float x) { return std::sqrt(x); }
  static float bits_of(float x) { return static_cast<float>(std::bit_cast<std::int32_t>(x)); }
  static float from_bits(float bits) {
    return std::bit_cast<float>(static_cast<std::int32_t>(bits));
  }
  static float zero_unless_positive(float test, float value) { return test > 0 ? value : 0; }
};

template <class Color>
MetricPoint narrow(Color color) {
  return {static_cast<float>(color.r), static_cast<float>(color.g), static_cast<float>(color.b)};
}

template <class Color>
MetricPoint locate_any(Metric metric, Color color) {
  using Formula = OklabFormula<ScalarMath>;
  if (metric == Metric::kEuclidean) return narrow(color);
  const MetricPoint light = narrow(to_linear(color));
  const auto [l, m, s] = Formula::cones({light.x, light.y, light.z});
  Formula::Triple lab =
      Formula::lab({Formula::cube_root(l), Formula::cube_root(m), Formula::cube_root(s)});
  if (metric == Metric::kOklabTuned) lab = Formula::tune(lab);
  return {lab.x, lab.y, lab.z};
}

}  // namespace

MetricPoint locate(Metric metric, Srgb8 color) { return locate_any(metric, color); }
MetricPoint locate(Metric metric, Srgb color) { return locate_any(metric, color); }

}  // namespace palkiln
