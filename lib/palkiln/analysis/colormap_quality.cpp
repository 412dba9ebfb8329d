#include "palkiln/analysis/colormap_quality.h"

#include <array>

#include <fmt/format.h>

#include "palkiln/base/bytes.h"
#include "palkiln/base/text.h"
#include "palkiln/color/ciede2000.h"
#include "palkiln/colormap/neighbors.h"
#include "palkiln/colormap/shade_faults.h"
#include "palkiln/colormap/shade_target.h"
#include "palkiln/palette/key_colors.h"

namespace palkiln {

ColormapQuality measure_colormap(const Palette& palette, const Shades& shades,
                                 const ColormapOptions& lighting) {
  constexpr double kVisibleStep = 1e-4;
  ColormapQuality quality;
  const Bytes columns = (palette.visible() - palette.fullbright).indices();
  const double last_lightness = fade_lightness(palette, lighting.fade);
  const ShadeTargets targets(palette, lighting);
  Levels wanted_levels, shown_levels;
  for (const std::uint8_t index : columns) {
    const Srgb8 start = to_srgb8(true_shade(palette[index], 0, lighting));
    const int direction = static_cast<int>(direction_from(start, last_lightness));
    std::vector<float>& wanted_column = wanted_levels.emplace_back();
    std::vector<float>& shown_column = shown_levels.emplace_back();
    Shade above(to_oklab(shades.shown(palette, index, 0)));
    for (int row = 0; row < shades.count(); ++row) {
      const Srgb ideal = targets.of(index, darkness_at(row, shades.count(), lighting));
      const Srgb shown = shades.shown(palette, index, row);
      const Shade wanted(to_oklab(ideal)), got(to_oklab(shown));
      const Cielab ideal_lab = to_cielab(ideal), shown_lab = to_cielab(shown);
      wanted_column.push_back(static_cast<float>(ideal_lab.l));
      shown_column.push_back(static_cast<float>(shown_lab.l));
      quality.mean_de2000 += ciede2000(ideal_lab, shown_lab);
      quality.turned_grey += turns_grey(wanted, got) ? 1 : 0;
      quality.wrong_hue += has_wrong_hue(wanted, got) ? 1 : 0;
      quality.brighter_steps += direction * (above.lab.l - got.lab.l) > kVisibleStep ? 1 : 0;
      quality.hue_jitter += hue_jump(above, got);
      quality.glowing += glows(wanted, got) ? 1 : 0;
      above = got;
    }
  }
  if (const auto count = static_cast<double>(columns.size()); count > 0) {
    quality.mean_de2000 /= count * shades.count();
    quality.hue_jitter /= count;
  }
  quality.lost_edges_percent =
      100 * lost_edges(find_neighbors(palette, columns), wanted_levels, shown_levels);
  return quality;
}

Warnings shading_advice(const Palette& palette, const ColormapOptions& options) {
  Warnings advice;
  // A ramp that stops far short of the fade colour has no shades for the rest of the way.
  constexpr double kWidestGap = 0.25;
  const double end = toe(fade_lightness(palette, options.fade));
  const auto comes_close = [&](std::uint8_t index) {
    return std::abs(toe(to_oklab(palette[index]).l) - end) <= kWidestGap;
  };
  std::vector<std::string> short_ramps;
  for (const IndexSet& ramp : options.ramps) {
    if (std::ranges::none_of(ramp.indices(), comes_close)) short_ramps.push_back(ramp.to_string());
  }
  if (!short_ramps.empty()) {
    advice.push_back(
        {Warning::Kind::kAdvice, Message::format("{}: nothing in {} comes near the fade colour, so "
                                                 "their shades will jump to it; leave those out",
                                                 Flag("--ramps"), join_choices(short_ramps))});
  }
  constexpr double kOtherColor = 10;  // In CIEDE2000.
  if (const Srgb8 last = palette[fade_entry(palette, options.fade)];
      options.fade != kBlack && ciede2000(to_cielab(last), to_cielab(options.fade)) > kOtherColor) {
    advice.push_back(
        {Warning::Kind::kAdvice,
         Message::format("{}: the palette has nothing like {}, so the shades end in {}",
                         Flag("--fade"), to_hex(options.fade), to_hex(last))});
  }
  return advice;
}

Warnings find_disagreements(const Palette& palette, const Colormap& colormap,
                            std::optional<Srgb8> light) {
  // Colormaps made from a 6-bit or overbright palette stay below this.
  constexpr double kFarDe2000 = 8;
  IndexSet far_off;
  IndexSet onto_transparent;
  IndexSet past_the_end;
  IndexSet darkened;
  const IndexSet fullbrights = palette.glowing();
  for (const std::uint8_t index : palette.visible().indices()) {
    // Under a coloured light, the palette may have nothing like a lit colour. So row 0 is checked
    // only under a white light.
    const Srgb8 lit = palette[colormap.at(index, 0)];
    if (light == kWhite && ciede2000(to_cielab(palette[index]), to_cielab(lit)) > kFarDe2000)
      far_off.insert(index);
    for (int row = 0; row < colormap.height; ++row) {
      const std::uint8_t cell = colormap.at(index, row);
      if (cell == palette.transparent) {
        onto_transparent.insert(index);
      } else if (cell >= palette.size()) {
        past_the_end.insert(index);
      } else if (fullbrights.contains(index) && row == colormap.height / 2 &&
                 palette[cell] != palette[index]) {
        darkened.insert(index);
      }
    }
  }

  Warnings found;
  const auto note = [&](const IndexSet& columns, const Message& trouble) {
    if (columns.empty()) return;
    found.push_back({Warning::Kind::kMismatch,
                     Message::format("in {} ({}) {}; make the colormap again for this palette",
                                     count_of(columns.size(), "column"),
                                     excerpt(columns.to_string()), trouble)});
  };
  note(far_off, "the colour at full light is far from the palette's");
  if (!found.empty())
    found[0].text += Message::format(", or give the {} that it was made with", Flag("--light"));
  note(onto_transparent, "a shade is the transparent index");
  note(darkened, Message::format("a fullbright is shaded, as the colormap was made without this {}",
                                 Flag("--fullbright")));
  note(past_the_end, "a shade is past the palette's end");
  return found;
}

bool is_for_another_palette(const Palette& palette, const Shades& shades) {
  constexpr double kLongDetour = 30;  // In CIELAB lightness.
  std::array<double, kPaletteSize> lightness{};
  for (int index = 0; index < kPaletteSize; ++index) lightness[index] = to_cielab(palette[index]).l;
  std::size_t odd = 0;
  for (const std::uint8_t index : palette.visible().indices()) {
    double up = 0, down = 0;
    for (int row = 1; row < shades.count(); ++row) {
      const std::uint8_t cell = shades.at(index, row, 0);
      if (cell == palette.transparent && is_plainly_a_key(palette[cell])) return true;
      const double step = lightness[cell] - lightness[shades.at(index, row - 1, 0)];
      (step > 0 ? up : down) += std::abs(step);
    }
    odd += std::min(up, down) > kLongDetour ? 1 : 0;
  }
  return 4 * odd > palette.visible().size();
}

Json::Object to_json(const ColormapQuality& quality) {
  return {{"mean_de2000", Json::rounded(quality.mean_de2000, 3)},
          {"turned_grey", quality.turned_grey},
          {"wrong_hue", quality.wrong_hue},
          {"brighter_steps", quality.brighter_steps},
          {"hue_jitter", Json::rounded(quality.hue_jitter, 4)},
          {"glowing", quality.glowing},
          {"lost_edges_percent", Json::rounded(quality.lost_edges_percent, 1)}};
}

}  // namespace palkiln
