#include "palkiln/color/near_difference.h"

namespace palkiln {

NearDifference::NearDifference(Cielab from) {
  const double chroma = std::sqrt(from.a * from.a + from.b * from.b);
  const double ratio = chroma / 25, seventh = ratio * ratio * ratio * ratio * ratio * ratio * ratio;
  const double stretch = 1.5 - 0.5 * std::sqrt(seventh / (seventh + 1));
  const double offset = (from.l - 50) * (from.l - 50);
  from_ = LabPoint::of({from.l, from.a * stretch, from.b});
  stretch_ = static_cast<float>(stretch);
  per_lightness_ = static_cast<float>(1 / (1 + 0.015 * offset / std::sqrt(20 + offset)));

  // The formula's T, from the cosines and sines of one to four times the hue.
  const double c1 = from_.chroma > 0 ? from_.a / from_.chroma : 1,
               s1 = from_.chroma > 0 ? from_.b / from_.chroma : 0;
  const double c2 = c1 * c1 - s1 * s1, s2 = 2 * c1 * s1;
  const double c3 = c2 * c1 - s2 * s1, s3 = s2 * c1 + c2 * s1;
  const double c4 = c2 * c2 - s2 * s2, s4 = 2 * c2 * s2;
  const double t = 1 - 0.17 * (c1 * 0.8660 + s1 * 0.5) + 0.24 * c2 +
                   0.32 * (c3 * 0.9945 - s3 * 0.1045) - 0.20 * (c4 * 0.4540 + s4 * 0.8910);
  hue_weight_ = static_cast<float>(0.015 * t);
}

}  // namespace palkiln
