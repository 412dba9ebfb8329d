#include "palkiln/analysis/image_quality.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <unordered_map>

#include "palkiln/color/ciede2000.h"
#include "palkiln/colormap/neighbors.h"
#include "palkiln/colormap/shade_target.h"

namespace palkiln {
namespace {

// A source colour and its index, in one light.
struct Lit {
  LinearRgb ideal, shown;
  double de2000, ideal_lightness, shown_lightness;
};

// CIEDE2000 is slow and pictures repeat themselves, so pixels of one source colour, index and phase
// are measured once.
struct PixelKinds {
  static constexpr std::uint32_t kHole = 0xffffffff;

  PixelKinds(const RgbaImage& source, const Rendition& result) : kind_at(source.size(), kHole) {
    std::unordered_map<std::uint64_t, std::uint32_t> numbers;
    for (int y = 0; y < source.height; ++y) {
      for (int x = 0; x < source.width; ++x) {
        if (source.at(x, y).a == 0 || result.image.is_hole(x, y)) continue;
        const std::uint64_t key = std::uint64_t{to_number(source.at(x, y).rgb())} << 9 |
                                  result.image.at(x, y) << 1 | result.phase_at(x, y);
        const auto [known, is_new] = numbers.try_emplace(key, examples.size());
        if (is_new) examples.push_back({x, y});
        kind_at.at(x, y) = known->second;
        solid.push_back({x, y});
      }
    }
  }

  bool is_solid(int x, int y) const { return kind_at.contains(x, y) && kind_at.at(x, y) != kHole; }

  Raster<std::uint32_t> kind_at;
  std::vector<Point> examples;  // A pixel of each kind.
  std::vector<Point> solid;
};

void add_edge(ImageQuality& quality, const Lit& own, const Lit& left) {
  const double edge = own.ideal_lightness - left.ideal_lightness;
  if (std::abs(edge) < kVisibleEdge) return;
  ++quality.edges;
  if (edge * (own.shown_lightness - left.shown_lightness) <= 0) ++quality.lost_edges;
}

double blurred_error_at(Point at, const PixelKinds& kinds, std::span<const Lit> lit) {
  constexpr std::array kGaussian = {1.0, 0.60653066, 0.13533528, 0.011108997};
  constexpr int kReach = kGaussian.size() - 1;
  const auto add = [](LinearRgb& sum, LinearRgb color, double weight) {
    sum = {sum.r + weight * color.r, sum.g + weight * color.g, sum.b + weight * color.b};
  };
  LinearRgb ideal, shown;
  double total = 0;
  for (int dy = -kReach; dy <= kReach; ++dy) {
    for (int dx = -kReach; dx <= kReach; ++dx) {
      if (!kinds.is_solid(at.x + dx, at.y + dy)) continue;
      const double weight = kGaussian[std::abs(dx)] * kGaussian[std::abs(dy)];
      const Lit& near = lit[kinds.kind_at.at(at.x + dx, at.y + dy)];
      add(ideal, near.ideal, weight);
      add(shown, near.shown, weight);
      total += weight;
    }
  }
  const auto mean = [&](LinearRgb sum) {
    return to_cielab(LinearRgb{sum.r / total, sum.g / total, sum.b / total});
  };
  return ciede2000(mean(ideal), mean(shown));
}

double mean_blurred_error(const PixelKinds& kinds, std::span<const Lit> lit) {
  constexpr std::size_t kMostSamples = 16384;
  // The stride is odd, so that it does not fall in step with a dither.
  const std::size_t stride = (kinds.solid.size() + kMostSamples - 1) / kMostSamples | 1;
  double total = 0;
  int count = 0;
  for (std::size_t i = 0; i < kinds.solid.size(); i += stride, ++count)
    total += blurred_error_at(kinds.solid[i], kinds, lit);
  return total / std::max(count, 1);
}

}  // namespace

ImageQuality& ImageQuality::operator+=(const ImageQuality& other) {
  pixels += other.pixels;
  total_de2000 += other.total_de2000;
  total_blurred += other.total_blurred;
  changed += other.changed;
  edges += other.edges;
  lost_edges += other.lost_edges;
  return *this;
}

std::vector<ImageQuality> measure_image(const RgbaImage& source, const Rendition& result,
                                        const Rendition& baseline, std::span<const int> rows,
                                        const ColormapOptions& lighting) {
  const PixelKinds kinds(source, result);
  const IndexSet fullbrights = result.palette.glowing();
  const ShadeTargets targets(result.palette, lighting);
  std::vector<ImageQuality> figures;
  for (const int row : rows) {
    const double darkness = darkness_at(row, result.shades.count(), lighting);
    std::vector<Lit> lit;
    lit.reserve(kinds.examples.size());
    for (const auto [x, y] : kinds.examples) {
      const LinearRgb ideal =
          fullbrights.contains(result.image.at(x, y))
              ? to_linear(source.at(x, y).rgb())
              : to_linear(targets.of_pixel(source.at(x, y).rgb(), result.image.at(x, y), darkness));
      const LinearRgb shown = to_linear(result.color(x, y, row));
      const Cielab ideal_lab = to_cielab(ideal), shown_lab = to_cielab(shown);
      lit.push_back({ideal, shown, ciede2000(ideal_lab, shown_lab), ideal_lab.l, shown_lab.l});
    }

    ImageQuality& quality = figures.emplace_back(ImageQuality{kinds.solid.size()});
    quality.total_blurred = mean_blurred_error(kinds, lit) * static_cast<double>(quality.pixels);
    for (const auto [x, y] : kinds.solid) {
      const Lit& own = lit[kinds.kind_at.at(x, y)];
      quality.total_de2000 += own.de2000;
      if (result.color(x, y, row) != baseline.color(x, y, row)) ++quality.changed;
      if (kinds.is_solid(x - 1, y)) add_edge(quality, own, lit[kinds.kind_at.at(x - 1, y)]);
    }
  }
  return figures;
}

}  // namespace palkiln
