#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>

#include "palkiln/color/metric_space.h"
#include "palkiln/color/near_difference.h"
#include "palkiln/colormap/column_aim.h"
#include "palkiln/colormap/shade_faults.h"
#include "palkiln/colormap/shade_target.h"

namespace palkiln {

/// A colour that a cell could show: an entry, or the mix of two.
struct Swatch {
  MetricPoint point;
  float a = 0, b = 0, chroma = 0;
  float lightness = 0;  ///< Oklab's revised lightness; see `toe`.
  float peak = 0;       ///< Its brightest channel.

  static Swatch of(MetricPoint point, const Shade& shade, Srgb color) {
    return {point,
            static_cast<float>(shade.lab.a),
            static_cast<float>(shade.lab.b),
            static_cast<float>(shade.chroma),
            static_cast<float>(shade.revised_lightness),
            static_cast<float>(std::max({color.r, color.g, color.b}))};
  }
};

/// Prices the swatches for one cell: the distance from its target, plus penalties for the faults of
/// shade_faults.h.
///
/// Costs are distances in Oklab, where black to white is 1. The values come from a search on eight
/// 256-colour palettes for the fewest faults at a mean error well below the classic colormap's.
class CellJudge {
 public:
  static constexpr float kJumpCost = 3.5;      ///< For each unit of `hue_jump` between two rows.
  static constexpr float kWrongWayCost = 100;  ///< For turning back: outweighs all else.

  CellJudge(const CellAim& cell, Direction direction, const ColormapOptions& options)
      : CellJudge(cell, Shade(to_oklab(cell.target)), direction, options) {}

  const MetricPoint& target() const { return wanted_.point; }

  /// How far a colour is from the target, on the scale of the costs. Keeping detail and mixing move
  /// cells off their nearest entries, and CIEDE2000 ranks the runners-up better than the tuned
  /// metric does, so it replaces that metric here.
  float distance_to(MetricPoint point, const LabPoint& color) const {
    return uses_ciede2000_ ? unit_ * kCiede2000Unit * difference_.to(color)
                           : metric_distance(point);
  }

  /// Corrects a `cost` from `cost_of`, by exchanging the metric's distance for `distance_to`.
  float refined_cost(float cost, MetricPoint point, const LabPoint& color) const {
    return cost - metric_distance(point) + distance_to(point, color);
  }

  float metric_distance(MetricPoint point) const {
    return unit_ * std::sqrt(squared_distance(wanted_.point, point));
  }

  /// Distance plus penalties. It has no branches, so that a loop over swatches becomes vector code.
  float cost_of(const Swatch& swatch) const {
    const float lag = sign_ * (swatch.lightness - wanted_.lightness);
    const float vividness = swatch.chroma - wanted_.chroma - kVividSlack;
    const float hue_cost =
        wanted_.a * swatch.a + wanted_.b * swatch.b < least_along_ * swatch.chroma ? wrong_hue_cost_
                                                                                   : 0;
    return metric_distance(swatch.point) +
           (swatch.chroma < Shade::kGreyChroma ? grey_cost_ : hue_cost) +
           (lag > Shade::kGlow ? kGlowCost : 0) + (swatch.peak > highest_peak_ ? kGlowCost : 0) +
           lag_cost_ * (lag > 0 ? lag : 0) + kVividCost * (vividness > 0 ? vividness : 0);
  }

 private:
  static constexpr float kGreyCost = 0.145;
  static constexpr float kWrongHueCost = 0.16;
  static constexpr float kGlowCost = 0.25;
  // CIEDE2000 forgives a vivid colour for being more vivid still, but on a dim wall that shines. So
  // each unit of chroma beyond the target's, and beyond the slack, costs this much.
  static constexpr float kVividCost = 1, kVividSlack = 0.04;

  // The cost of each unit of lightness by which the last row lags behind its target; rows before it
  // pay much less. Without this a column would end on a dark brown, to keep its hue, and never
  // reach black.
  static constexpr float kLastLagCost = 1;
  // How much more distance counts in the last row of a fog. Darkness drains a colour by itself, but
  // in a light fog a column could keep its hue to the end, and shine through.
  static constexpr float kLastFogWeight = 16;

  // These scale Euclidean and CIEDE2000 distances to about the size of Oklab's.
  static constexpr float kEuclideanUnit = 1.0F / 360, kCiede2000Unit = 0.014;

  // A deep blue has little lightness, and still stands out among blacks. So a column that ends in
  // the dark also counts as glowing if its brightest channel is this far above the target's.
  static constexpr float kPeakSlack = 8;
  static constexpr float kDarkPeak = 10;

  CellJudge(const CellAim& cell, const Shade& wanted, Direction direction,
            const ColormapOptions& options)
      : wanted_(Swatch::of(locate(options.metric, cell.target), wanted, cell.target)),
        least_along_(static_cast<float>(wanted.chroma / std::numbers::sqrt2)),
        sign_(-static_cast<float>(direction)),
        difference_(to_cielab(cell.target)),
        uses_ciede2000_(options.metric == Metric::kOklabTuned) {
    if (wanted.is_colored()) {
      grey_cost_ = kGreyCost;
      wrong_hue_cost_ = kWrongHueCost;
    }
    const float progress = cell.progress;
    const float fog =
        options.fade != kBlack ? kLastFogWeight * progress * progress * progress * progress : 0;
    unit_ = (options.metric == Metric::kEuclidean ? kEuclideanUnit : 1) * (1 + fog);
    lag_cost_ = kLastLagCost * progress * progress * progress * progress;
    highest_peak_ = progress == 1 && wanted_.peak < kDarkPeak ? wanted_.peak + kPeakSlack : 255;
  }

  Swatch wanted_;
  float least_along_, sign_;
  NearDifference difference_;
  bool uses_ciede2000_;
  float grey_cost_ = 0, wrong_hue_cost_ = 0, unit_ = 1, lag_cost_ = 0, highest_peak_ = 0;
};

}  // namespace palkiln
