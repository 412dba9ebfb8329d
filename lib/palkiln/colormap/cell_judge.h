#pragma once

#include "palkiln/color/metric_space.h"
#include "palkiln/color/near_difference.h"
#include "palkiln/color/oklab.h"
#include "palkiln/colormap/column_aim.h"
#include "palkiln/colormap/shade_faults.h"

namespace palkiln {

inline float above_zero(float value) { return value > 0 ? value : 0; }

inline constexpr float kTintScale = 300;

/// Oklab's a and b, scaled to about the size of CIELAB's. Hues are not judged in CIELAB, because
/// there blue has almost the hue of magenta.
struct Tint {
  float a = 0, b = 0, chroma = 0;

  static Tint of(Oklab color, double scale = kTintScale) {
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
    if (Shade(target).is_colored() && !cell.is_grey)
      std::tie(grey_cost_, wrong_hue_cost_) = std::pair(kGreyCost, kWrongHueCost);
    level_ = static_cast<float>(100 * toe(target.l));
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
    return kTurnCost * above_zero(across(color) - kTurnSlack * color.chroma);
  }

  /// What a colour costs, on top of `turn_of`, for being grey or of a plainly wrong hue. It applies
  /// only to colormaps of one phase, where no second entry is mixed in.
  float hue_loss_of(const Tint& color) const {
    const float along = color.a * hue_.a + color.b * hue_.b;
    const bool is_grey = color.chroma < kTintScale * Shade::kGreyChroma;
    return is_grey ? grey_cost_ : along < across(color) ? wrong_hue_cost_ : 0;
  }

  /// What a colour costs for the faults that CIEDE2000 forgives and a player does not: being
  /// duller than the target, so vivid that it glares, too light or too dark. `level` is its Oklab
  /// lightness with the toe, from 0 to 100.
  float faults_of(const LabPoint& color, float level) const {
    const float along = (color.a * lab_.a + color.b * lab_.b) * per_chroma_;
    const float excess = color.chroma - lab_.chroma;
    return dull_cost_ * above_zero(kLeastChromaShare * lab_.chroma - along) +
           kVividCost * above_zero(excess - kVividSlack) +
           kGlareCost * above_zero(excess - kGlareSlack) +
           kGlowCost * above_zero(level - level_ - kLevelSlack) +
           kDarkCost * above_zero(level_ - level - kLevelSlack);
  }

 private:
  float across(const Tint& color) const { return std::abs(color.a * hue_.b - color.b * hue_.a); }

  // Each fault costs so much for each unit by which it passes its slack.
  static constexpr float kTurnCost = 0.92,
                         kTurnSlack = 0.27;  // The slack is a share of the chroma.
  // Fixed costs, however bad the fault is.
  static constexpr float kGreyCost = 2, kWrongHueCost = 4;
  static constexpr float kDullCost = 0.52, kLeastChromaShare = 0.88;
  static constexpr float kVividCost = 0.087, kVividSlack = 4.1, kGlareCost = 6, kGlareSlack = 91;
  // A shade that is 8 levels too light seems to glow. kGlowCost is so high that a vivid colour
  // loses its hue before it glows.
  static constexpr float kGlowCost = 7, kDarkCost = 0.56, kLevelSlack = 7;
  // These scale the other metrics to about the size of CIEDE2000.
  static constexpr float kEuclideanUnit = 0.22, kOklabUnit = 100;

  MetricPoint point_;
  LabPoint lab_;
  NearDifference difference_;
  float unit_, per_chroma_, dull_cost_, level_, grey_cost_ = 0, wrong_hue_cost_ = 0;
  Tint hue_;  // Of length 1, or 0 for a grey.
};

}  // namespace palkiln
