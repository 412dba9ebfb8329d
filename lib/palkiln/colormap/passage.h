#pragma once

#include "palkiln/colormap/ramp_curve.h"
#include "palkiln/core.h"

namespace palkiln {

/// The way by which the colours of one ramp pass into another as they darken, for `--shade-into`.
///
/// A colormap cannot blend two ramps, so each column has to cross in some row. If all crossed in
/// one row, a line would run across every wall. So the darkest colour crosses first, where the
/// change in chroma is least, and each lighter one a little later.
class Passage {
 public:
  Passage(const Palette& palette, const RampPair& ramps);

  const IndexSet& from() const { return from_; }

  /// The entries that a column may use once it has crossed.
  const IndexSet& destination() const { return destination_; }

  /// How far a colour of the first ramp has passed into the second, from 0 to 1, when the share
  /// `faded` of the light is gone. The column changes ramp at 0.5.
  double share(Srgb8 color, double faded) const;

  /// The colour that the second ramp has, or would have, at the lightness of `shade`.
  Srgb counterpart(Srgb shade) const;

 private:
  IndexSet from_, destination_;
  RampCurve to_;
  double darkest_, lightest_;  // The first ramp's range of revised lightness.
};

}  // namespace palkiln
