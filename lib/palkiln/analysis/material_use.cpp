#include "palkiln/analysis/material_use.h"

#include <algorithm>

#include "palkiln/palette/ramps.h"

namespace palkiln {

std::vector<std::string> MaterialUse::ramps() const {
  std::vector<std::string> names;
  for (const auto& [ramp, count] : pixels) names.push_back(ramp);
  std::ranges::stable_sort(names, std::greater(),
                           [&](const std::string& ramp) { return pixels.at(ramp); });
  return names;
}

double MaterialUse::one_ramp_percent() const {
  double all = 0;
  for (const auto& [ramp, count] : pixels) all += static_cast<double>(count);
  return 100 * static_cast<double>(pixels.at(ramps()[0])) / all;
}

MaterialUses count_material_uses(const Figure& figure, const IndexedImage& image,
                                 const Palette& palette, bool only_unmixed) {
  std::array<std::string, kPaletteSize> ramp_of;
  for (int index = 0; index < kPaletteSize; ++index) ramp_of[index] = std::to_string(index);
  for (const IndexSet& ramp : find_ramps(palette)) {
    const std::string entries = ramp.to_string();
    for (const std::uint8_t index : ramp.indices()) ramp_of[index] = entries;
  }
  for (const Ramp& ramp : palette.ramps) std::fill_n(&ramp_of[ramp.first], ramp.length, ramp.name);
  MaterialUses uses;
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      const FigurePixel& pixel = figure.pixels.at(x, y);
      if (pixel.material != 0 && pixel.lit.a >= 128 && !image.is_hole(x, y) &&
          (pixel.is_unmixed || !only_unmixed))
        ++uses[figure.materials[pixel.material - 1].name].pixels[ramp_of[image.at(x, y)]];
    }
  }
  return uses;
}

void accumulate(MaterialUses& total, const MaterialUses& part) {
  for (const auto& [material, use] : part) {
    for (const auto& [ramp, count] : use.pixels) total[material].pixels[ramp] += count;
  }
}

}  // namespace palkiln
