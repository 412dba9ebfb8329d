#pragma once

#include <vector>

#include "palkiln/color/oklab.h"
#include "palkiln/values.h"

namespace palkiln {

/// A ramp as a line through Oklab, which goes on past its dark end to black.
class RampCurve {
 public:
  /// Requires some entry.
  RampCurve(const Palette& palette, const IndexSet& entries);

  const IndexSet& entries() const { return entries_; }
  double darkest() const { return points_.front().l; }
  double lightest() const { return points_.back().l; }

  /// The colour that the ramp has, or would have, at this lightness.
  Oklab at(double lightness) const;

 private:
  IndexSet entries_;
  std::vector<Oklab> points_;  // From dark to light.
};

/// The hue, in degrees, toward which the palette says that shadows turn: its own `shadow_hue`, or
/// else the one toward which its ramps plainly turn as they darken, or else orange.
double shadow_hue_of(const Palette& palette);

inline constexpr double kOrangeHue = 45;

}  // namespace palkiln
