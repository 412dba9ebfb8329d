#pragma once

#include <algorithm>
#include <cmath>

#include "palkiln/color/ciede2000.h"

namespace palkiln {

/// A CIELAB colour with its chroma, in the precision of vector code.
struct LabPoint {
  float l = 0, a = 0, b = 0, chroma = 0;

  static LabPoint of(Cielab color) {
    return {static_cast<float>(color.l), static_cast<float>(color.a), static_cast<float>(color.b),
            static_cast<float>(std::sqrt(color.a * color.a + color.b * color.b))};
  }
};

/// CIEDE2000 from one colour to many that are near it, at a fraction of the cost. The formula's
/// trigonometric weights belong at the middle of each pair; here they are worked out once, at
/// `from`.
class NearDifference {
 public:
  explicit NearDifference(Cielab from);

  float to(const LabPoint& other) const {
    const float a = other.a * stretch_;
    const float chroma = std::sqrt(a * a + other.b * other.b);
    const float mean_chroma = (chroma + from_.chroma) / 2;
    const float chroma_step = chroma - from_.chroma;
    const float hue_step_squared =
        std::max(0.0F, (a - from_.a) * (a - from_.a) + (other.b - from_.b) * (other.b - from_.b) -
                           chroma_step * chroma_step);
    const float lightness_part = (other.l - from_.l) * per_lightness_;
    const float chroma_part = chroma_step / (1 + 0.045F * mean_chroma);
    const float hue_scale = 1 + hue_weight_ * mean_chroma;
    return std::sqrt(lightness_part * lightness_part + chroma_part * chroma_part +
                     hue_step_squared / (hue_scale * hue_scale));
  }

 private:
  LabPoint from_;  // Its `a` is multiplied by `stretch_`.
  float stretch_ = 1, per_lightness_ = 1, hue_weight_ = 0;
};

}  // namespace palkiln
