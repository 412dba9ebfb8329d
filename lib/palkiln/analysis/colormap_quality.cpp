#include "palkiln/analysis/colormap_quality.h"

#include <fmt/format.h>

#include "palkiln/base/text.h"
#include "palkiln/color/ciede2000.h"
#include "palkiln/colormap/shade_faults.h"
#include "palkiln/colormap/shade_target.h"

namespace palkiln {

ColormapQuality measure_colormap(const Palette& palette, const Colormap& colormap, Srgb8 fade) {
  constexpr double kVisibleStep = 1e-4;
  ColormapQuality quality;
  const std::vector<std::uint8_t> columns = (palette.visible() - palette.fullbright).indices();
  const double last_lightness = fade_lightness(palette, fade);
  for (const std::uint8_t index : columns) {
    const int direction = static_cast<int>(direction_from(palette[index], last_lightness));
    Shade above(to_oklab(palette[colormap.at(index, 0)]));
    for (int row = 0; row < colormap.height; ++row) {
      const Srgb ideal = mix(to_srgb(palette[index]), to_srgb(fade), 1.0 * row / colormap.height);
      const Srgb8 shown = palette[colormap.at(index, row)];
      const Shade wanted(to_oklab(ideal));
      const Shade got(to_oklab(shown));
      quality.mean_de2000 += ciede2000(to_cielab(ideal), to_cielab(shown));
      quality.turned_grey += turns_grey(wanted, got) ? 1 : 0;
      quality.wrong_hue += has_wrong_hue(wanted, got) ? 1 : 0;
      quality.brighter_steps += direction * (above.lab.l - got.lab.l) > kVisibleStep ? 1 : 0;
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

WarningList find_disagreements(const Palette& palette, const Colormap& colormap,
                               int full_light_row) {
  // Tables made from a 6-bit or overbright palette stay below this.
  constexpr double kFarDe2000 = 8;
  IndexSet far_off;
  IndexSet onto_transparent;
  IndexSet past_the_end;
  for (const std::uint8_t index : palette.visible().indices()) {
    const Srgb8 lit = palette[colormap.at(index, full_light_row)];
    if (ciede2000(to_cielab(palette[index]), to_cielab(lit)) > kFarDe2000) far_off.insert(index);
    for (int row = 0; row < colormap.height; ++row) {
      const std::uint8_t cell = colormap.at(index, row);
      if (cell == palette.transparent) {
        onto_transparent.insert(index);
      } else if (cell >= palette.size()) {
        past_the_end.insert(index);
      }
    }
  }

  WarningList found;
  const auto note = [&](const IndexSet& columns, std::string_view trouble) {
    if (columns.empty()) return;
    found.push_back(
        {Warning::Kind::kMismatch,
         fmt::format("in {} ({}) {}; make the colormap again for this palette",
                     count_of(columns.size(), "column"), excerpt(columns.to_string()), trouble)});
  };
  note(far_off, "the colour at full light is far from the palette's");
  note(onto_transparent, "a shade is the transparent index");
  note(past_the_end, "a shade is past the palette's end");
  return found;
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
