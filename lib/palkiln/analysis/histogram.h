#pragma once

#include <vector>

#include "palkiln/image/image.h"
#include "palkiln/quantize/keying.h"

namespace palkiln {

struct WeightedColor {
  Srgb color;
  double weight = 0;
};

/// How often each colour occurs among the solid pixels of some pictures.
class Histogram {
 public:
  void add(const RgbaImage& image, const Keying& keying);

  bool has_holes() const { return has_holes_; }

  /// Every colour, ascending. If there are more than `most`, the colours are merged into ever
  /// larger cubes until at most `most` are left, and the cubes' means are returned.
  std::vector<WeightedColor> colors(std::size_t most = 1 << 24) const;

 private:
  std::vector<std::uint32_t> counts_ = std::vector<std::uint32_t>(1 << 24);
  bool has_holes_ = false;
};

}  // namespace palkiln
