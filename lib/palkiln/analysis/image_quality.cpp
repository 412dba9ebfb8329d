#include "palkiln/analysis/image_quality.h"

#include <algorithm>

#include "palkiln/color/ciede2000.h"

namespace palkiln {

ImageQuality& ImageQuality::operator+=(const ImageQuality& other) {
  pixels += other.pixels;
  total_de2000 += other.total_de2000;
  changed += other.changed;
  return *this;
}

std::vector<ImageQuality> measure_image(const RgbaImage& source, const Rendition& result,
                                        const Rendition& baseline, std::span<const int> rows,
                                        Srgb8 fade) {
  std::vector<ImageQuality> figures(rows.size());

  // CIEDE2000 is slow and pictures repeat themselves, so each (colour, index) is measured once.
  std::vector<std::uint32_t> pairs;
  for (int y = 0; y < source.height; ++y) {
    for (int x = 0; x < source.width; ++x) {
      if (result.image.is_hole(x, y)) continue;
      const std::size_t i = source.offset(x, y);
      pairs.push_back(to_number(source.pixels[i].rgb()) << 8 | result.image.pixels[i]);
      for (std::size_t r = 0; r < rows.size(); ++r) {
        if (result.color(i, rows[r]) != baseline.color(i, rows[r])) ++figures[r].changed;
      }
    }
  }
  std::ranges::sort(pairs);

  for (auto run = pairs.begin(); run != pairs.end();) {
    const auto end =
        std::find_if(run, pairs.end(), [&](std::uint32_t pair) { return pair != *run; });
    for (std::size_t r = 0; r < rows.size(); ++r) {
      const double darkness = static_cast<double>(rows[r]) / result.colormap.height;
      const Srgb ideal = mix(to_srgb(rgb(*run >> 8)), to_srgb(fade), darkness);
      const Srgb8 shown = result.palette[result.colormap.at(static_cast<int>(*run & 255), rows[r])];
      figures[r].pixels += end - run;
      figures[r].total_de2000 +=
          static_cast<double>(end - run) * ciede2000(to_cielab(ideal), to_cielab(shown));
    }
    run = end;
  }
  return figures;
}

}  // namespace palkiln
