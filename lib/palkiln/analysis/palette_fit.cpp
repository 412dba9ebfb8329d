// A palette is fitted by clustering the pictures' colours and their shades.
//
// Orchard and Bouman's splits along the principal axis give a start. Rounds of k-means then move
// each centre toward its cluster's geometric median, by Weiszfeld's weights, since results are
// judged by their mean error and not by its square.

#include "palkiln/analysis/palette_fit.h"

#include <algorithm>
#include <cmath>
#include <set>
#include <span>
#include <vector>

#include <Eigen/Eigenvalues>

#include "palkiln/analysis/ramp_fit.h"
#include "palkiln/base/bytes.h"
#include "palkiln/base/lists.h"
#include "palkiln/color/oklab.h"
#include "palkiln/colormap/shade_target.h"
#include "palkiln/palette/ramps.h"
#include "palkiln/palette/range_names.h"
#include "palkiln/values.h"

namespace palkiln {
namespace {

using Vector = Eigen::Vector3d;

constexpr int kRounds = 40;
constexpr double kNearEnough = 0.003;  // About one sRGB step. It keeps Weiszfeld's weights finite.

struct Sample {
  Vector point;
  double weight;
  std::size_t center = 0;
};

// Tuned Oklab in double precision, since a centre must be turned back into a colour.
Vector point_of(Srgb color) {
  const Oklab lab = to_oklab(color);
  return {toe(lab.l), 2 * lab.a, 2 * lab.b};
}

Srgb8 color_of(const Vector& point) {
  return to_srgb8(to_linear(Oklab{inverse_toe(point[0]), point[1] / 2, point[2] / 2}));
}

struct Box {
  explicit Box(std::span<Sample> members) : samples(members) {
    double weight = 0;
    for (const Sample& sample : samples) {
      mean += sample.weight * sample.point;
      weight += sample.weight;
    }
    mean /= weight;
    Eigen::Matrix3d scatter = Eigen::Matrix3d::Zero();
    for (const Sample& sample : samples)
      scatter += sample.weight * (sample.point - mean) * (sample.point - mean).transpose();
    const Eigen::SelfAdjointEigenSolver<Eigen::Matrix3d> solver(scatter);
    axis = solver.eigenvectors().col(2);
    if (samples.size() > 1) gain = std::sqrt(std::max(solver.eigenvalues()[2], 0.0) * weight);
  }

  std::span<Sample> samples;
  Vector mean = Vector::Zero();
  Vector axis;
  double gain = 0;  // About the error that a split would remove.
};

std::vector<Vector> split_boxes(std::span<Sample> samples, std::size_t count) {
  std::vector<Box> boxes = {Box(samples)};
  while (boxes.size() < count) {
    Box& worst = *std::ranges::max_element(boxes, {}, &Box::gain);
    if (worst.gain == 0) break;
    const std::span<Sample> all = worst.samples;
    const std::size_t upper =
        all.end() - std::stable_partition(all.begin(), all.end(), [&](const Sample& sample) {
          return (sample.point - worst.mean).dot(worst.axis) < 0;
        });
    if (upper == 0 || upper == all.size()) {
      worst.gain = 0;
      continue;
    }
    worst = Box(all.first(all.size() - upper));
    boxes.emplace_back(all.last(upper));
  }
  std::vector<Vector> means(boxes.size());
  std::ranges::transform(boxes, means.begin(), &Box::mean);
  return means;
}

// Gives each sample its nearest centre. If a sample is d from its present centre, no centre more
// than 2d from that one can be nearer.
void assign(std::span<Sample> samples, std::span<const Vector> centers) {
  std::vector<std::vector<std::pair<double, std::size_t>>> neighbors(centers.size());
  for (std::size_t i = 0; i < centers.size(); ++i) {
    for (std::size_t j = 0; j < centers.size(); ++j)
      neighbors[i].emplace_back((centers[i] - centers[j]).squaredNorm(), j);
    std::ranges::sort(neighbors[i]);
  }
  for (Sample& sample : samples) {
    double least = (sample.point - centers[sample.center]).squaredNorm();
    const double reach = 4 * least;
    for (const auto& [gap, other] : neighbors[sample.center]) {
      if (gap >= reach) break;
      if (const double distance = (sample.point - centers[other]).squaredNorm(); distance < least) {
        least = distance;
        sample.center = other;
      }
    }
  }
}

// Moves each centre but the first `fixed` toward the median of its samples. A centre that has no
// samples jumps to the sample that is served worst.
void move_centers(std::span<const Sample> samples, std::span<Vector> centers, std::size_t fixed) {
  std::vector<Vector> sums(centers.size(), Vector::Zero());
  std::vector<double> weights(centers.size());
  std::vector<double> errors;
  for (const Sample& sample : samples) {
    const double distance = (sample.point - centers[sample.center]).norm();
    const double weight = sample.weight / std::max(distance, kNearEnough);
    sums[sample.center] += weight * sample.point;
    weights[sample.center] += weight;
    errors.push_back(sample.weight * distance);
  }
  for (std::size_t i = fixed; i < centers.size(); ++i) {
    if (weights[i] > 0) {
      centers[i] = sums[i] / weights[i];
    } else {
      const auto worst = std::ranges::max_element(errors);
      centers[i] = samples[worst - errors.begin()].point;
      *worst = 0;
    }
  }
}

// Up to `count` colours that, together with `fixed`, lie near the samples in tuned Oklab. There
// are fewer only if no sample is left that they would serve better.
std::vector<Srgb8> find_clusters(std::span<const WeightedColor> samples,
                                 std::span<const Srgb8> fixed, std::size_t count) {
  std::vector<Sample> points;
  for (const WeightedColor& sample : samples)
    points.push_back({point_of(sample.color), sample.weight});
  if (points.empty() || count == 0) return {};

  std::vector<Vector> centers;
  for (const Srgb8 color : fixed) centers.push_back(point_of(to_srgb(color)));
  std::ranges::copy(split_boxes(points, count), std::back_inserter(centers));
  for (int round = 0; round < kRounds; ++round) {
    assign(points, centers);
    move_centers(points, centers, fixed.size());
  }

  std::set<Srgb8> colors;
  for (const Vector& center : std::span(centers).subspan(fixed.size()))
    colors.insert(color_of(center));
  for (const Srgb8 color : fixed) colors.erase(color);
  return {colors.begin(), colors.end()};
}

// Adds the shades of the pictures' colours to `samples`. The shades together weigh as much as the
// pictures do in full light.
void add_shades(const Histogram& histogram, const ColormapOptions& shading,
                std::vector<WeightedColor>& samples, std::size_t most_colors = 4096) {
  const int levels = std::min(shading.shades - 1, 12);
  for (const WeightedColor& sample : histogram.colors(most_colors)) {
    for (int level = 1; level <= levels; ++level) {
      const double darkness = 1.0 * level / levels * (shading.shades - 1) / shading.shades;
      samples.push_back(
          {shade_target(to_srgb8(sample.color), darkness_at(darkness, 1, shading), shading),
           sample.weight / levels});
    }
  }
}

// Greys come first. The rest go round the hue circle in groups, each a dull ramp and a vivid one.
void sort_into_ramps(std::span<Srgb8> colors) {
  constexpr std::size_t kRamp = 16;
  constexpr double kGreySaturation = 0.03;
  const auto saturation = [](Srgb8 color) {
    return chroma(to_oklab(color)) / std::max(to_oklab(color).l, 0.01);
  };
  const auto darkness = [](Srgb8 color) { return -to_oklab(color).l; };
  const auto is_grey = [&](Srgb8 color) { return saturation(color) < kGreySaturation; };
  const std::span hued(std::stable_partition(colors.begin(), colors.end(), is_grey), colors.end());
  std::ranges::stable_sort(colors.first(colors.size() - hued.size()), {}, darkness);
  std::ranges::stable_sort(hued, {}, [](Srgb8 color) { return hue(to_oklab(color)); });

  const std::size_t groups = (hued.size() + 2 * kRamp - 1) / (2 * kRamp);
  for (std::size_t i = 0; i < groups; ++i) {
    const std::span group(hued.begin() + i * hued.size() / groups,
                          hued.begin() + (i + 1) * hued.size() / groups);
    std::ranges::stable_sort(group, {}, saturation);
    std::ranges::stable_sort(group.first(group.size() / 2), {}, darkness);
    std::ranges::stable_sort(group.subspan(group.size() / 2), {}, darkness);
  }
}

// The art's own colours, apart from the `fixed` ones, if they are few enough for pixel art.
std::vector<Srgb8> painted_colors(std::span<const WeightedColor> samples,
                                  std::span<const Srgb8> fixed) {
  std::vector<Srgb8> colors;
  for (const WeightedColor& sample :
       samples.first(samples.size() > kPaletteSize ? 0 : samples.size())) {
    if (const Srgb8 color = to_srgb8(sample.color); std::ranges::count(fixed, color) == 0)
      colors.push_back(color);
  }
  return colors;
}

// Each of `colors` replaces the nearest entry of `ramps` that no earlier colour has replaced.
void put_into_ramps(std::span<const Srgb8> colors, std::vector<std::vector<Srgb8>>& ramps) {
  std::vector<Srgb8*> places;
  for (std::vector<Srgb8>& ramp : ramps) {
    for (Srgb8& entry : ramp) places.push_back(&entry);
  }
  for (const Srgb8 color : colors.first(std::min(colors.size(), places.size()))) {
    const auto nearest = std::ranges::min_element(places, {}, [&](const Srgb8* place) {
      return (point_of(to_srgb(*place)) - point_of(to_srgb(color))).squaredNorm();
    });
    **nearest = color;
    places.erase(nearest);
  }
  if (colors.empty()) return;
  for (std::vector<Srgb8>& ramp : ramps)
    std::ranges::stable_sort(ramp, std::greater(), [](Srgb8 color) { return to_oklab(color).l; });
}

// Turns the freely `fitted` colours into the same number of colours in ramps. They are meant for
// the first of the `open` entries, whose `labels` get the ramps' names. Any fade colour is a ramp
// of its own, and comes first.
std::vector<Srgb8> arrange_in_ramps(const Histogram& histogram, const FitOptions& options,
                                    std::span<const Srgb8> fixed, std::span<const Srgb8> painted,
                                    std::vector<Srgb8> fitted, const Bytes& open,
                                    std::vector<std::string>& labels) {
  constexpr std::size_t kMostSamples = 1 << 13;
  std::vector<WeightedColor> samples = histogram.colors(kMostSamples);
  if (options.shading.shades > 1) add_shades(histogram, options.shading, samples, kMostSamples / 8);
  const std::size_t first = !fitted.empty() && std::ranges::count(fixed, fitted[0]) != 0 ? 1 : 0;
  std::vector<int> rooms;
  for (std::size_t i = first; i < fitted.size(); ++i) {
    if (i == first || open[i] != open[i - 1] + 1) rooms.push_back(0);
    ++rooms.back();
  }
  auto ramps = fit_ramps(samples, fixed, std::span(fitted).subspan(first), rooms);
  put_into_ramps(painted, ramps);
  fitted.resize(first);
  Palette named = options.base;
  std::erase_if(named.ramps,
                [&](const Ramp& ramp) { return std::ranges::count(labels, ramp.name) == 0; });
  for (const std::vector<Srgb8>& ramp : ramps) {
    named.ramps.push_back({name_for_new_ramp(named, to_oklab(ramp[ramp.size() / 3]))});
    for (const Srgb8 color : ramp) {
      labels[open[fitted.size()]] = named.ramps.back().name;
      fitted.push_back(color);
    }
  }
  return fitted;
}

}  // namespace

Palette fit_palette(const Histogram& histogram, const FitOptions& options) {
  constexpr std::size_t kMostSamples = 1 << 17;
  const Palette& base = options.base;
  IndexSet held = options.keep |
                  (((base.excluded - uncovered_entries(base)) | base.fullbright | base.reserved) &
                   IndexSet::range(0, options.colors - 1));
  if (base.transparent) held.insert(*base.transparent);
  const Bytes open = (IndexSet::range(0, options.colors - 1) - held).indices();

  if (open.empty() && options.keep.empty())
    throw Error("no entry is left to fit; see {}, {} and {}", Flag("--colors"), Flag("--exclude"),
                Flag("--fullbright"));

  std::vector<Srgb8> fixed, fitted;
  for (const std::uint8_t index : (options.keep & (base.usable() - base.spare)).indices())
    fixed.push_back(base[index]);
  std::vector<WeightedColor> samples = histogram.colors(kMostSamples);
  if (samples.empty()) throw Error("the pictures have no solid pixels to take colours from");
  // Art of few colours was painted with exactly those colours. They are all kept, and shades get
  // only the entries that are left over.
  std::vector<Srgb8> painted = painted_colors(samples, fixed);
  const bool has_room = painted.size() < open.size();
  if (painted.size() > open.size()) painted.clear();
  if (options.shading.shades > 1 && has_room) {
    add_shades(histogram, options.shading, samples);
    if (open.size() > 1 && std::ranges::count(fixed, options.shading.fade) == 0) {
      fitted.push_back(fixed.emplace_back(options.shading.fade));
      std::erase(painted, options.shading.fade);
    }
  }
  append(fitted, painted);
  std::vector<Srgb8> settled = fixed;
  append(settled, painted);
  append(fitted, find_clusters(samples, settled, open.size() - fitted.size()));
  std::vector<std::string> labels = ramp_labels(base);
  labels.resize(kPaletteSize);
  for (const std::uint8_t index : open) labels[index].clear();
  if (options.makes_ramps) {
    fitted = arrange_in_ramps(histogram, options, fixed, painted, std::move(fitted), open, labels);
  } else {
    sort_into_ramps(fitted);
  }
  std::ranges::replace(fitted, kKeyPink, rgb(0xfe00ff));  // Key pink would read as a hole.

  Palette result{.transparent = base.transparent};
  const auto put = [&](int index, Srgb8 color) {
    result.colors.resize(std::max(result.size(), index + 1));
    result.colors[index] = color;
  };
  for (std::size_t i = 0; i < fitted.size(); ++i) put(open[i], fitted[i]);
  for (const std::uint8_t index : held.indices())
    put(index, index == base.transparent && !options.keep.contains(index) ? kKeyPink : base[index]);
  if (!options.makes_ramps) return result;

  result.fullbright = base.fullbright;
  result.ramps = base.ramps;
  result.reserved = base.reserved & held;
  result.spare = base.spare & held;
  result.shadow_hue = base.shadow_hue;
  IndexSet unused = (IndexSet::all() - held) | (held & uncovered_entries(base));
  for (std::size_t i = 0; i < fitted.size(); ++i) unused.erase(open[i]);
  if (base.transparent) unused.erase(*base.transparent);
  return with_ramps(result, labels, unused);
}

}  // namespace palkiln
