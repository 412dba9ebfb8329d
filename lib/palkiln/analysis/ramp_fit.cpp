#include "palkiln/analysis/ramp_fit.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "palkiln/base/parallel.h"
#include "palkiln/base/portable_math.h"
#include "palkiln/color/oklab.h"

namespace palkiln {
namespace {

constexpr int kUsualLength = 12, kShortest = 4;
constexpr int kFitRounds = 36;
constexpr double kMostTurn = 20;      // Degrees of hue, from one end of a ramp to the other.
constexpr double kLeastStep = 0.012;  // Of lightness.
constexpr double kStiffness = 0.15;

// Colours are in tuned Oklab here: the toe on lightness, and a and b doubled.
Oklab tuned(Srgb color) {
  const Oklab lab = to_oklab(color);
  return {toe(lab.l), 2 * lab.a, 2 * lab.b};
}

// Chroma gives way at the edge of the gamut, so that hue and lightness stay.
Srgb8 untuned(Oklab point) {
  for (double scale = 0.5;; scale *= 0.98) {
    const LinearRgb light =
        to_linear(Oklab{inverse_toe(point.l), point.a * scale, point.b * scale});
    const auto [least, most] = std::minmax({light.r, light.g, light.b});
    if ((least > -0.002 && most < 1.002) || scale < 0.01) return to_srgb8(light);
  }
}

double squared_gap(Oklab p, Oklab q) {
  return (p.l - q.l) * (p.l - q.l) + (p.a - q.a) * (p.a - q.a) + (p.b - q.b) * (p.b - q.b);
}

std::size_t nearest_of(std::span<const Oklab> points, Oklab point) {
  std::size_t best = 0;
  double least = squared_gap(points[0], point);
  for (std::size_t i = 1; i < points.size(); ++i) {
    if (const double gap = squared_gap(points[i], point); gap < least)
      std::tie(least, best) = std::pair(gap, i);
  }
  return best;
}

Oklab toward(Oklab from, Oklab to, double share) {
  return {from.l + (to.l - from.l) * share, from.a + (to.a - from.a) * share,
          from.b + (to.b - from.b) * share};
}

using Curve = std::vector<Oklab>;

Curve resampled(const Curve& curve, int length) {
  Curve points;
  for (int i = 0; i < length; ++i) {
    const double place = 1.0 * i * (curve.size() - 1) / std::max(length - 1, 1);
    const auto below = static_cast<std::size_t>(place);
    points.push_back(
        toward(curve[below], curve[std::min(below + 1, curve.size() - 1)], place - below));
  }
  return points;
}

// The part of a colour that stays the same as a material darkens: roughly, a and b over lightness.
Oklab material_of(Oklab point) {
  return {0, point.a / (point.l + 0.15), point.b / (point.l + 0.15)};
}

// Moves `centers` by k-means, and returns the points that belong to each centre.
std::vector<Curve> run_k_means(const Curve& points, Curve& centers) {
  std::vector<Curve> groups;
  for (int round = 0; round < 10; ++round) {
    groups.assign(centers.size(), {});
    for (const Oklab point : points)
      groups[nearest_of(centers, material_of(point))].push_back(point);
    for (std::size_t group = 0; group < groups.size(); ++group) {
      for (std::size_t i = 0; i < groups[group].size(); ++i)
        centers[group] = toward(centers[group], material_of(groups[group][i]), 1.0 / (i + 1));
    }
  }
  return groups;
}

// Groups colours by material. The first groups are seeded far apart, so that no hue is left out,
// and each later group splits the largest. Each group runs from light to dark. After the first,
// which starts from grey, the groups are in order of hue.
std::vector<Curve> group_by_material(Curve points, std::size_t count) {
  std::ranges::stable_sort(points, std::greater(), &Oklab::l);
  Curve centers = {Oklab{}};
  std::vector<Curve> groups = {points};
  while (centers.size() < count) {
    const Curve among =
        5 * centers.size() < 3 * count ? points : std::ranges::max(groups, {}, &Curve::size);
    const Oklab farthest = material_of(std::ranges::max(among, {}, [&](Oklab point) {
      return squared_gap(material_of(point), centers[nearest_of(centers, material_of(point))]);
    }));
    centers.push_back(among.size() == points.size()
                          ? farthest
                          : toward(centers[nearest_of(centers, farthest)], farthest, 0.2));
    groups = run_k_means(points, centers);
  }
  std::erase_if(groups, [](const Curve& group) { return group.empty(); });
  std::stable_sort(groups.begin() + 1, groups.end(), [](const Curve& p, const Curve& q) {
    return hue(p[p.size() / 2]) < hue(q[q.size() / 2]);
  });
  return groups;
}

// A smoothing spline through `values`, which follows each as far as its weight says.
void smooth(std::vector<double>& values, std::span<const double> weights) {
  const std::vector<double> wanted = values;
  const int count = static_cast<int>(values.size());
  for (int sweep = 0; sweep < 40; ++sweep) {
    for (int i = 0; i < count; ++i) {
      double slope = weights[i] * (values[i] - wanted[i]), curvature = weights[i];
      for (int middle = std::max(i - 1, 1); middle <= std::min(i + 1, count - 2); ++middle) {
        const double factor = middle == i ? -2 : 1;
        slope +=
            kStiffness * factor * (values[middle - 1] - 2 * values[middle] + values[middle + 1]);
        curvature += kStiffness * factor * factor;
      }
      values[i] -= slope / curvature;
    }
  }
}

// The ramp nearest to `wanted`: its hue turns evenly and not far, its chroma is smooth, and its
// lightness falls.
Curve steadied(const Curve& wanted, std::vector<double> weights) {
  const int count = static_cast<int>(wanted.size());
  const double mean_weight = std::accumulate(weights.begin(), weights.end(), 1e-12) / count;
  Oklab sum;
  for (int i = 0; i < count; ++i) {
    weights[i] = weights[i] / mean_weight + 0.01;
    sum = {0, sum.a + weights[i] * wanted[i].a, sum.b + weights[i] * wanted[i].b};
  }
  // Fit a straight line through the hues. The hue of a dull colour counts for little.
  const double base = hue(sum);
  double total = 1e-12, x = 0, y = 0, xx = 0, xy = 0;
  for (int i = 0; i < count; ++i) {
    const double weight = weights[i] * chroma(wanted[i]) * chroma(wanted[i]),
                 turn = std::remainder(hue(wanted[i]) - base, 360);
    total += weight, x += weight * i, y += weight * turn, xx += weight * i * i,
        xy += weight * i * turn;
  }
  const double most = kMostTurn / std::max(count - 1, 1);
  const double slope = std::clamp((xy - x * y / total) / (xx - x * x / total + 1e-12), -most, most);
  const auto hue_at = [&](int i) { return base + y / total + slope * (i - x / total); };

  std::vector<double> lightness, chromas;
  for (int i = 0; i < count; ++i) {
    lightness.push_back(wanted[i].l);
    chromas.push_back(chroma(wanted[i]) *
                      portable::cos(portable::radians(hue(wanted[i]) - hue_at(i))));
  }
  smooth(lightness, weights);
  smooth(chromas, weights);
  const double step = std::min(kLeastStep, 0.9 / count);
  Curve ramp;
  for (int i = 0; i < count; ++i) {
    const double ceiling = i == 0 ? 1 : ramp.back().l - step;
    ramp.push_back(from_polar(std::min(std::max(lightness[i], (count - i) * step), ceiling),
                              std::max(chromas[i], 0.0), hue_at(i)));
  }
  return ramp;
}

class RampFitter {
 public:
  RampFitter(std::span<const WeightedColor> samples, std::span<const Srgb8> fixed)
      : samples_(samples) {
    for (const WeightedColor& sample : samples) points_.push_back(tuned(sample.color));
    for (const Srgb8 color : fixed) fixed_.push_back(tuned(to_srgb(color)));
  }

  // Gives each room some of the groups, with lengths that fill it.
  void start(const std::vector<Curve>& groups, std::span<const int> rooms) {
    std::size_t next = 0;
    for (std::size_t room = 0; room < rooms.size(); ++room) {
      std::vector<int> lengths;
      const std::size_t first = next;
      const auto total = [&] { return std::accumulate(lengths.begin(), lengths.end(), 0); };
      const auto has_room = [&] {
        return std::ssize(lengths) < rooms[room] / kShortest &&
               (total() + kShortest <= rooms[room] || room + 1 == rooms.size());
      };
      while (lengths.empty() || (next < groups.size() && has_room()))
        lengths.push_back(std::max<int>(kShortest, groups[next++ % groups.size()].size()));
      while (total() != rooms[room])
        *std::ranges::max_element(lengths) += total() > rooms[room] ? -1 : 1;
      for (std::size_t i = 0; i < lengths.size(); ++i) {
        ramps_.push_back(resampled(groups[(first + i) % groups.size()], lengths[i]));
        room_of_.push_back(room);
      }
    }
  }

  // One round of k-medians, as in palette_fit.cpp, after which each ramp is steadied.
  void improve(bool may_resize) {
    Curve entries;
    for (const Curve& ramp : ramps_) entries.insert(entries.end(), ramp.begin(), ramp.end());
    entries.insert(entries.end(), fixed_.begin(), fixed_.end());
    std::vector<std::size_t> owners(points_.size());
    constexpr std::size_t kParts = 16;
    parallel_for(kParts, [&](std::size_t part) {
      for (std::size_t i = part * owners.size() / kParts; i < (part + 1) * owners.size() / kParts;
           ++i)
        owners[i] = nearest_of(entries, points_[i]);
    });
    Curve wanted = entries;
    std::vector<double> weights(entries.size()), errors(entries.size());
    for (std::size_t i = 0; i < points_.size(); ++i) {
      const std::size_t owner = owners[i];
      const double gap = std::sqrt(squared_gap(points_[i], entries[owner])),
                   weight = samples_[i].weight / std::max(gap, 0.003);
      weights[owner] += weight;
      wanted[owner] = toward(wanted[owner], points_[i], weight / weights[owner]);
      errors[owner] += samples_[i].weight * gap;
    }
    std::vector<double> error_per_entry;
    std::ptrdiff_t first = 0;
    for (Curve& ramp : ramps_) {
      const std::ptrdiff_t end = first + std::ssize(ramp);
      ramp = steadied({wanted.begin() + first, wanted.begin() + end},
                      {weights.begin() + first, weights.begin() + end});
      error_per_entry.push_back(std::accumulate(errors.begin() + first, errors.begin() + end, 0.0) /
                                ramp.size());
      first = end;
    }
    if (may_resize) move_an_entry(error_per_entry);
  }

  const std::vector<Curve>& ramps() const { return ramps_; }

 private:
  // Moves one entry from the ramp that needs it least to the ramp that needs it most, within one
  // room.
  void move_an_entry(const std::vector<double>& need) {
    const std::size_t taker = std::ranges::max_element(need) - need.begin();
    std::size_t giver = taker;
    for (std::size_t i = 0; i < ramps_.size(); ++i) {
      if (room_of_[i] == room_of_[taker] && std::ssize(ramps_[i]) > kShortest &&
          need[i] < need[giver])
        giver = i;
    }
    if (need[giver] > need[taker] / 2) return;
    ramps_[giver] = resampled(ramps_[giver], static_cast<int>(ramps_[giver].size()) - 1);
    ramps_[taker] = resampled(ramps_[taker], static_cast<int>(ramps_[taker].size()) + 1);
  }

  std::span<const WeightedColor> samples_;
  Curve points_, fixed_;
  std::vector<Curve> ramps_;
  std::vector<std::size_t> room_of_;
};

}  // namespace

std::vector<std::vector<Srgb8>> fit_ramps(std::span<const WeightedColor> samples,
                                          std::span<const Srgb8> fixed,
                                          std::span<const Srgb8> start,
                                          std::span<const int> rooms) {
  if (start.empty()) return {};
  Curve points;
  for (const Srgb8 color : start) points.push_back(tuned(to_srgb(color)));
  RampFitter fitter(samples, fixed);
  // A small palette has shorter ramps, or it would have too few hues.
  const double length = std::clamp<double>(std::sqrt(start.size()), kShortest, kUsualLength);
  fitter.start(
      group_by_material(points, std::max<std::size_t>(1, std::lround(start.size() / length))),
      rooms);
  for (int round = 0; round < kFitRounds; ++round) fitter.improve(round < kFitRounds * 2 / 3);

  std::vector<std::vector<Srgb8>> ramps;
  for (const Curve& curve : fitter.ramps()) {
    std::vector<Srgb8>& ramp = ramps.emplace_back(curve.size());
    std::ranges::transform(curve, ramp.begin(), untuned);
    // Rounding can exchange two neighbours near black.
    std::ranges::stable_sort(ramp, std::greater(), [](Srgb8 color) { return to_oklab(color).l; });
  }
  return ramps;
}

}  // namespace palkiln
