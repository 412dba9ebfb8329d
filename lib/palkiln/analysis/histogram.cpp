#include "palkiln/analysis/histogram.h"

#include <unordered_map>

namespace palkiln {

void Histogram::add(const RgbaImage& image, const Keying& keying) {
  for (const Rgba8 pixel : image.pixels) {
    if (keying.is_hole(pixel)) {
      has_holes_ = true;
    } else if (std::uint32_t& count = counts_[to_number(pixel.rgb())]; count != ~0U) {
      ++count;
    }
  }
}

std::vector<WeightedColor> Histogram::colors(std::size_t most) const {
  for (int dropped_bits = 0;; ++dropped_bits) {
    const std::uint32_t mask = (0xff << dropped_bits & 0xff) * 0x010101;
    std::unordered_map<std::uint32_t, std::size_t> positions;
    std::vector<WeightedColor> means;
    for (std::uint32_t number = 0; number < counts_.size() && means.size() <= most; ++number) {
      if (counts_[number] == 0) continue;
      const std::size_t position =
          dropped_bits == 0 ? means.size()
                            : positions.emplace(number & mask, means.size()).first->second;
      if (position == means.size()) means.emplace_back();
      WeightedColor& mean = means[position];
      mean.weight += counts_[number];
      mean.color = mix(mean.color, to_srgb(rgb(number)), counts_[number] / mean.weight);
    }
    if (means.size() <= most) return means;
  }
}

}  // namespace palkiln
