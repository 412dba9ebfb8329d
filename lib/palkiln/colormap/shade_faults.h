// The ways in which a shade can look wrong, however near it is to its target. The ramp solver
// avoids them, and the quality figures count them.
#pragma once

#include <cmath>
#include <numbers>

#include "palkiln/color/oklab.h"

namespace palkiln {

/// A colour, with what the tests below need of it.
struct Shade {
  static constexpr float kGreyChroma = 0.005;
  static constexpr float kGlow = 0.08;  ///< A shade glows if this much lighter than its target.
  explicit Shade(Oklab color)
      : lab(color), chroma(palkiln::chroma(color)), revised_lightness(toe(color.l)) {}

  Oklab lab;
  double chroma;
  double revised_lightness;

  bool is_colored() const { return chroma >= 0.02; }
  bool is_grey() const { return chroma < kGreyChroma; }
};

inline bool turns_grey(const Shade& wanted, const Shade& got) {
  return wanted.is_colored() && got.is_grey();
}

/// True if the hue is off by more than 45 degrees.
inline bool has_wrong_hue(const Shade& wanted, const Shade& got) {
  const double along = wanted.lab.a * got.lab.a + wanted.lab.b * got.lab.b;
  return wanted.is_colored() && !got.is_grey() &&
         along * std::numbers::sqrt2 < wanted.chroma * got.chroma;
}

inline bool glows(const Shade& wanted, const Shade& got) {
  return got.revised_lightness - wanted.revised_lightness > Shade::kGlow;
}

/// How far one row's colour is from the next one's, lightness aside.
inline double hue_jump(const Shade& from, const Shade& to) {
  return chroma({0, to.lab.a - from.lab.a, to.lab.b - from.lab.b});
}

}  // namespace palkiln
