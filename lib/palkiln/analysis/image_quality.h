#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "palkiln/colormap/colormap.h"
#include "palkiln/image/image.h"

namespace palkiln {

/// Totals over the solid pixels of one or more pictures.
struct ImageQuality {
  std::uint64_t pixels = 0;
  double total_de2000 = 0;
  std::uint64_t changed = 0;     ///< Pixels of another colour than in the baseline.
  std::uint64_t edges = 0;       ///< Pixels side by side that true light would show plainly apart,
  std::uint64_t lost_edges = 0;  ///< and those of them that are shown flat or reversed.

  double mean_de2000() const {
    return pixels == 0 ? 0 : total_de2000 / static_cast<double>(pixels);
  }
  double changed_percent() const {
    return pixels == 0 ? 0 : 100 * static_cast<double>(changed) / static_cast<double>(pixels);
  }

  double lost_edges_percent() const {
    return edges == 0 ? 0 : 100 * static_cast<double>(lost_edges) / static_cast<double>(edges);
  }
  ImageQuality& operator+=(const ImageQuality& other);
};

/// A converted picture, with all that it takes to draw it.
struct Rendition {
  const IndexedImage& image;
  const Palette& palette;
  const Colormap& colormap;

  Srgb8 color(std::size_t pixel, int row) const {
    return palette[colormap.at(image.pixels[pixel], row)];
  }
};

/// For each of the colormap's `rows`: how far `result` is from `source` in true colour under
/// `lighting`, and how much of it differs from `baseline`. Requires pictures of one size.
std::vector<ImageQuality> measure_image(const RgbaImage& source, const Rendition& result,
                                        const Rendition& baseline, std::span<const int> rows,
                                        const ColormapOptions& lighting);

}  // namespace palkiln
