#include "palkiln/colormap/ramp_solver.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace palkiln {
namespace {

// Costs are distances in Oklab, where black to white is 1. The values come from a search on eight
// 256-colour palettes for the fewest faults at a mean error well below the classic table's.
constexpr float kGreyCost = 0.115;
constexpr float kWrongHueCost = 0.1;
constexpr float kGlowCost = 0.25;
constexpr float kJumpCost = 3.5;  // For each unit of hue_jump.

// For each unit of lightness by which the last row lags behind its target; rows before it pay much
// less. Without this a column would end on a dark brown, to keep its hue, and never reach black.
constexpr float kLastLagCost = 1;
// How much more distance counts in the last row of a fog. Darkness drains a colour by itself, but
// in a light fog a column could keep its hue to the end, and shine through.
constexpr float kLastFogWeight = 16;

constexpr float kWrongWayCost = 100;          // More than any path that has a choice.
constexpr float kBeam = 0.5;                  // A path this far behind the best is dropped.
constexpr float kEuclideanUnit = 1.0F / 360;  // Makes its distances about as large as Oklab's.

// A deep blue has little lightness, and still stands out among blacks. So a column that ends in
// the dark also counts as glowing if its brightest channel is this far above the target's.
constexpr float kPeakSlack = 8;
constexpr float kDarkPeak = 10;

float peak(Srgb color) { return std::max({color.r, color.g, color.b}); }

}  // namespace

RampSolver::RampSolver(const Palette& palette, const PaletteScan& scan, Srgb8 fade)
    : metric_(scan.metric()), is_foggy_(fade != kBlack) {
  for (const PaletteScan::Entry& entry : scan.entries()) {
    const std::size_t i = indices_.size();
    const Shade& shade = shades_.emplace_back(to_oklab(palette[entry.index]));
    indices_.push_back(entry.index);
    x_[i] = entry.point.x;
    y_[i] = entry.point.y;
    z_[i] = entry.point.z;
    a_[i] = shade.lab.a;
    b_[i] = shade.lab.b;
    chroma_[i] = shade.chroma;
    lightness_[i] = shade.revised_lightness;
    peak_[i] = peak(to_srgb(palette[entry.index]));
  }
  for (const Shade& from : shades_) {
    steps_to_darker_.push_back(step_costs(from, Direction::kDarker));
    steps_to_lighter_.push_back(step_costs(from, Direction::kLighter));
  }
}

RampSolver::Costs RampSolver::step_costs(const Shade& from, Direction direction) const {
  Costs costs{};
  for (std::size_t i = 0; i < shades_.size(); ++i) {
    const double back = static_cast<int>(direction) * (from.lab.l - shades_[i].lab.l);
    costs[i] = kJumpCost * hue_jump(from, shades_[i]) + (back > 0 ? kWrongWayCost * (1 + back) : 0);
  }
  return costs;
}

// The tests of shade_faults.h, without branches.
void RampSolver::add_cell_costs(Srgb target, float progress, Direction direction,
                                Costs& costs) const {
  const MetricPoint point = locate(metric_, target);
  const float fog = is_foggy_ ? kLastFogWeight * progress * progress * progress * progress : 0;
  const float unit = (metric_ == Metric::kEuclidean ? kEuclideanUnit : 1) * (1 + fog);
  const Shade wanted(to_oklab(target));
  const float a = wanted.lab.a;
  const float b = wanted.lab.b;
  const float lightness = wanted.revised_lightness;
  const float least_along = wanted.chroma / std::numbers::sqrt2;
  const float grey_cost = wanted.is_colored() ? kGreyCost : 0;
  const float wrong_hue_cost = wanted.is_colored() ? kWrongHueCost : 0;
  const float lag_cost = kLastLagCost * progress * progress * progress * progress;
  const float sign = -static_cast<float>(direction);

  const float highest_peak =
      progress == 1 && peak(target) < kDarkPeak ? peak(target) + kPeakSlack : 255;
  Costs own;
  for (int i = 0; i < kPaletteSize; ++i) {
    const float lag = sign * (lightness_[i] - lightness);
    const float hue_cost = a * a_[i] + b * b_[i] < least_along * chroma_[i] ? wrong_hue_cost : 0;
    own[i] = unit * std::sqrt(squared_distance(point, {x_[i], y_[i], z_[i]})) +
             (chroma_[i] < Shade::kGreyChroma ? grey_cost : hue_cost) +
             (lag > Shade::kGlow ? kGlowCost : 0) + (peak_[i] > highest_peak ? kGlowCost : 0) +
             lag_cost * (lag > 0 ? lag : 0);
  }
  for (int i = 0; i < kPaletteSize; ++i) costs[i] += own[i];
}

Bytes RampSolver::solve(Srgb8 start, std::span<const Srgb> targets, double last_lightness) const {
  const Direction direction = direction_from(start, last_lightness);
  const auto& steps = direction == Direction::kDarker ? steps_to_darker_ : steps_to_lighter_;
  const std::size_t count = indices_.size();
  const auto cheapest = [&](const Costs& costs) {
    return std::min_element(costs.begin(), costs.begin() + count) - costs.begin();
  };

  Costs overshoot{};
  for (std::size_t i = 0; i < count; ++i) {
    if (static_cast<int>(direction) * (shades_[i].lab.l - last_lightness) > 0)
      overshoot[i] = kWrongWayCost;
  }

  // totals[row][entry] is what the cheapest path to that cell costs more than the row's best.
  std::vector<Costs> totals(targets.size());
  Costs reached = step_costs(Shade(to_oklab(start)), direction);
  for (std::size_t row = 0; row < targets.size(); ++row) {
    Costs& total = totals[row];
    std::ranges::transform(reached, overshoot, total.begin(), std::plus());
    add_cell_costs(targets[row], (row + 1.0F) / targets.size(), direction, total);
    const std::size_t best = cheapest(total);
    const float least = total[best];
    for (float& cost : total) cost -= least;

    // A path is dropped if it is far behind, or if the best one could step onto it for less.
    reached = steps[best];
    for (std::size_t from = 0; from < count; ++from) {
      const float so_far = total[from];
      if (so_far > kBeam || so_far >= steps[best][from]) continue;
      for (int to = 0; to < kPaletteSize; ++to)
        reached[to] = std::min(reached[to], so_far + steps[from][to]);
    }
  }

  Bytes column(targets.size());
  for (std::size_t row = targets.size(); row-- > 0;) {
    const std::size_t chosen = cheapest(totals[row]);
    column[row] = indices_[chosen];
    for (std::size_t from = 0; from < count && row > 0; ++from)
      totals[row - 1][from] += steps[from][chosen];
  }
  return column;
}

}  // namespace palkiln
