#pragma once

#include "palkiln/color/metric_space.h"
#include "palkiln/color/near_difference.h"
#include "palkiln/color/oklab.h"
#include "palkiln/colormap/column_aim.h"

namespace palkiln {

inline float above_zero(float value) { return value > 0 ? value : 0; }

/// Oklab's a and b, scaled to about the size of CIELAB's. In CIELAB, blue has almost the hue of
/// magenta.
struct Tint {
  float a = 0, b = 0, chroma = 0;

  static Tint of(Oklab color, double scale = 300) {
    return {static_cast<float>(scale * color.a), static_cast<float>(scale * color.b),
            static_cast<float>(scale * palkiln::chroma(color))};
  }
};

/// Prices the colours that one cell could show. All the solver's costs are in units of CIEDE2000.
class CellJudge {
 public:
  CellJudge(const CellAim& cell, Metric metric)
      : point_(locate(metric, cell.target)),
        lab_(LabPoint::of(to_cielab(cell.target))),
        difference_({lab_.l, lab_.a, lab_.b}),
        unit_(metric == Metric::kEuclidean ? kEuclideanUnit
              : metric == Metric::kOklab   ? kOklabUnit
                                           : 0),
        per_chroma_(lab_.chroma > 0 ? 1 / lab_.chroma : 0),
        dull_cost_(cell.is_grey ? 0 : kDullCost) {
    const Oklab target = to_oklab(cell.target);
    if (chroma(target) > 1e-4) hue_ = Tint::of(target, 1 / chroma(target));
  }

  const MetricPoint& point() const { return point_; }
  const LabPoint& lab() const { return lab_; }

  /// How far a colour is from the target. CIEDE2000 stands in for the tuned metric, since it ranks
  /// the runners-up better.
  float distance_to(MetricPoint point, const LabPoint& color) const {
    return unit_ == 0 ? difference_.to(color) : unit_ * std::sqrt(squared_distance(point_, point));
  }

  /// What a colour costs for having another hue than the target.
  float turn_of(const Tint& color) const {
    const float across = std::abs(color.a * hue_.b - color.b * hue_.a);
    return kTurnCost * above_zero(across - kTurnSlack * color.chroma);
  }

  /// What a colour costs for the faults that CIEDE2000 forgives and a player does not: being
  /// duller than the target, so vivid that it glares, or too light.
  float faults_of(const LabPoint& color) const {
    const float along = (color.a * lab_.a + color.b * lab_.b) * per_chroma_;
    return dull_cost_ * above_zero(kLeastChromaShare * lab_.chroma - along) +
           kVividCost * above_zero(color.chroma - lab_.chroma - kVividSlack) +
           kGlowCost * above_zero(color.l - lab_.l - kGlowSlack);
  }

 private:
  // Each fault costs so much for each unit by which it passes its slack.
  static constexpr float kTurnCost = 1.1, kTurnSlack = 0.3;  // The slack is a share of the chroma.
  static constexpr float kDullCost = 0.5, kLeastChromaShare = 0.85;
  static constexpr float kVividCost = 6, kVividSlack = 58;
  static constexpr float kGlowCost = 0.6, kGlowSlack = 6;
  // These scale the other metrics to about the size of CIEDE2000.
  static constexpr float kEuclideanUnit = 0.22, kOklabUnit = 100;

  MetricPoint point_;
  LabPoint lab_;
  NearDifference difference_;
  float unit_, per_chroma_, dull_cost_;
  Tint hue_;  // Of length 1, or 0 for a grey.
};

}  // namespace palkiln
