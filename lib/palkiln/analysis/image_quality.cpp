#include "palkiln/analysis/image_quality.h"

#include <algorithm>
#include <cmath>
#include <iterator>

#include "palkiln/color/ciede2000.h"
#include "palkiln/colormap/detail.h"
#include "palkiln/colormap/shade_target.h"

namespace palkiln {

namespace {

// A source colour and its index, in one light.
struct Lit {
  double de2000, ideal_lightness, shown_lightness;
};

void add_pixel(ImageQuality& quality, const Lit& own, const Lit* left) {
  ++quality.pixels;
  quality.total_de2000 += own.de2000;
  const double edge = left == nullptr ? 0 : own.ideal_lightness - left->ideal_lightness;
  if (std::abs(edge) < kVisibleEdge) return;
  ++quality.edges;
  if (edge * (own.shown_lightness - left->shown_lightness) <= 0) ++quality.lost_edges;
}

}  // namespace

ImageQuality& ImageQuality::operator+=(const ImageQuality& other) {
  pixels += other.pixels;
  total_de2000 += other.total_de2000;
  changed += other.changed;
  edges += other.edges;
  lost_edges += other.lost_edges;
  return *this;
}

std::vector<ImageQuality> measure_image(const RgbaImage& source, const Rendition& result,
                                        const Rendition& baseline, std::span<const int> rows,
                                        const ColormapOptions& lighting) {
  std::vector<ImageQuality> figures(rows.size());

  // CIEDE2000 is slow and pictures repeat themselves, so each (colour, index) is measured once.
  const auto pair_at = [&](std::size_t i) {
    return to_number(source.pixels[i].rgb()) << 8 | result.image.pixels[i];
  };
  std::vector<std::uint32_t> pairs;
  for (int y = 0; y < source.height; ++y) {
    for (int x = 0; x < source.width; ++x) {
      if (result.image.is_hole(x, y)) continue;
      const std::size_t i = source.offset(x, y);
      pairs.push_back(pair_at(i));
      for (std::size_t r = 0; r < rows.size(); ++r) {
        if (result.color(i, rows[r]) != baseline.color(i, rows[r])) ++figures[r].changed;
      }
    }
  }
  std::ranges::sort(pairs);
  std::vector<std::uint32_t> distinct;
  std::ranges::unique_copy(pairs, std::back_inserter(distinct));
  std::vector<std::uint32_t> pair_of(source.pixels.size());
  for (std::size_t i = 0; i < pair_of.size(); ++i)
    pair_of[i] = std::ranges::lower_bound(distinct, pair_at(i)) - distinct.begin();

  for (std::size_t r = 0; r < rows.size(); ++r) {
    const double darkness = darkness_at(rows[r], result.colormap.height, lighting);
    std::vector<Lit> lit;
    for (const std::uint32_t pair : distinct) {
      const Cielab ideal = to_cielab(true_shade(rgb(pair >> 8), darkness, lighting));
      const Cielab shown =
          to_cielab(result.palette[result.colormap.at(static_cast<int>(pair & 255), rows[r])]);
      lit.push_back({ciede2000(ideal, shown), ideal.l, shown.l});
    }
    for (int y = 0; y < source.height; ++y) {
      const Lit* left = nullptr;
      for (int x = 0; x < source.width; ++x) {
        const Lit* own = result.image.is_hole(x, y) ? nullptr : &lit[pair_of[source.offset(x, y)]];
        if (own != nullptr) add_pixel(figures[r], *own, left);
        left = own;
      }
    }
  }
  return figures;
}

}  // namespace palkiln
