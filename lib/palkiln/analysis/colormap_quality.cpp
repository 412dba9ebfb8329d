#include "palkiln/analysis/colormap_quality.h"

#include "palkiln/color/ciede2000.h"
#include "palkiln/colormap/shade_faults.h"

namespace palkiln {

ColormapQuality measure_colormap(const Palette& palette, const Colormap& colormap, Srgb8 fade) {
  constexpr double kVisibleStep = 1e-4;
  ColormapQuality quality;
  const std::vector<std::uint8_t> columns = (palette.visible() - palette.fullbright).indices();
  for (const std::uint8_t index : columns) {
    const double direction = to_oklab(fade).l > to_oklab(palette[index]).l ? -1 : 1;
    Shade above(to_oklab(palette[colormap.at(index, 0)]));
    for (int row = 0; row < colormap.height; ++row) {
      const Srgb ideal = mix(to_srgb(palette[index]), to_srgb(fade), 1.0 * row / colormap.height);
      const Srgb8 shown = palette[colormap.at(index, row)];
      const Shade wanted(to_oklab(ideal));
      const Shade got(to_oklab(shown));
      quality.mean_de2000 += ciede2000(to_cielab(ideal), to_cielab(shown));
      quality.turned_grey += turns_grey(wanted, got) ? 1 : 0;
      quality.wrong_hue += has_wrong_hue(wanted, got) ? 1 : 0;
      quality.brighter_steps += direction * (got.lab.l - above.lab.l) > kVisibleStep ? 1 : 0;
      quality.hue_jitter += hue_jump(above, got);
      quality.glowing += glows(wanted, got) ? 1 : 0;
      above = got;
    }
  }
  if (const auto count = static_cast<double>(columns.size()); count > 0) {
    quality.mean_de2000 /= count * colormap.height;
    quality.hue_jitter /= count;
  }
  return quality;
}

Json::Object to_json(const ColormapQuality& quality) {
  return {{"mean_de2000", Json::rounded(quality.mean_de2000, 3)},
          {"turned_grey", quality.turned_grey},
          {"wrong_hue", quality.wrong_hue},
          {"brighter_steps", quality.brighter_steps},
          {"hue_jitter", Json::rounded(quality.hue_jitter, 4)},
          {"glowing", quality.glowing}};
}

}  // namespace palkiln
