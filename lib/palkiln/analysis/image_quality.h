#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "palkiln/colormap/shades.h"
#include "palkiln/core.h"
#include "palkiln/image/image.h"

namespace palkiln {

/// Totals over the solid pixels of one or more pictures.
struct ImageQuality {
  std::uint64_t pixels = 0;
  double total_de2000 = 0;
  double total_blurred = 0;   ///< CIEDE2000 after blurring both pictures, as distance does.
  std::uint64_t changed = 0;  ///< Pixels of another colour than in the baseline.
  /// Pairs of pixels, side by side, whose lightness plainly differs in true colour.
  std::uint64_t edges = 0;
  std::uint64_t lost_edges = 0;  ///< The edges that are shown flat or reversed.

  double mean_de2000() const { return per_pixel(total_de2000); }
  double blurred_de2000() const { return per_pixel(total_blurred); }
  double changed_percent() const { return 100 * per_pixel(static_cast<double>(changed)); }
  double lost_edges_percent() const {
    return edges == 0 ? 0 : 100 * static_cast<double>(lost_edges) / static_cast<double>(edges);
  }
  double per_pixel(double total) const {
    return pixels == 0 ? 0 : total / static_cast<double>(pixels);
  }
  ImageQuality& operator+=(const ImageQuality& other);
};

/// A converted picture, with all that it takes to draw it.
struct Rendition {
  const IndexedImage& image;
  const Palette& palette;
  const Shades& shades;

  int phase_at(int x, int y) const { return (x + y) % shades.phases; }
  Srgb8 color(int x, int y, int row) const {
    return palette[shades.at(image.at(x, y), row, phase_at(x, y))];
  }
};

/// For each of the colormap's `rows`: how far `result` is from `source` in true colour under
/// `lighting`, and how much of it differs from `baseline`. Only pixels that are solid in both
/// `source` and `result` count, so an outline is no error. Where `result` has a fullbright,
/// `source` is not shaded. Requires pictures of one size.
///
/// The blur is a Gaussian of one pixel in linear light. In a large picture it is taken at no more
/// than 16,384 evenly spaced pixels.
std::vector<ImageQuality> measure_image(const RgbaImage& source, const Rendition& result,
                                        const Rendition& baseline, std::span<const int> rows,
                                        const ColormapOptions& lighting);

}  // namespace palkiln
