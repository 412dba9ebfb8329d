#pragma once

#include <vector>

#include "palkiln/color/oklab.h"
#include "palkiln/values.h"

namespace palkiln {

/// A ramp as a line through Oklab, which goes on past its dark end to black.
class RampCurve {
 public:
  /// Requires that `entries` is not empty.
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

/// A curve for each of the palette's `shading_ramps`, except those that are wholly spare.
std::vector<RampCurve> ramp_curves(const Palette& palette);

inline constexpr double kOrangeHue = 45;

/// How a palette's ramps turn in hue as they darken.
struct RampTurn {
  /// The hue that the ramps turn toward. It is orange unless they plainly turn elsewhere.
  double shadow_hue = kOrangeHue;
  /// The ramps turn so far, and so much alike, that the artist must have meant it.
  bool is_plainly_drawn = false;
};
RampTurn turn_of(std::span<const RampCurve> ramps);

/// The palette's own `shadow_hue`, or else that of its ramps.
double shadow_hue_of(const Palette& palette);

}  // namespace palkiln
