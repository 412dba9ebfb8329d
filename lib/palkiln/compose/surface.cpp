#include "palkiln/compose/surface.h"

#include <algorithm>

#include "palkiln/palette/ramps.h"

namespace palkiln {

RampInks make_ramp(const Palette& palette, const IndexSet& entries) {
  const Bytes order =
      (entries - palette.cycling()).empty() ? entries.indices() : by_lightness(palette, entries);
  RampInks ramp;
  for (std::size_t grey = 0; grey < ramp.size(); ++grey) {
    const std::uint8_t index = order[grey * order.size() / ramp.size()];
    ramp[grey] = {with_alpha(palette[index]), index};
  }
  return ramp;
}

Ink Texel::shown() const {
  if (ramp == nullptr) return ink;
  Ink entry = (*ramp)[ink.color.r];
  entry.color.a = ink.color.a;
  return entry;
}

void Texel::raise(double units) {
  height = static_cast<std::int16_t>(std::clamp(height + units, -32000.0, 32000.0));
}

void Texel::scale_light(double factor) {
  const Rgba8 before = ink.color;
  for (std::uint8_t* channel : {&ink.color.r, &ink.color.g, &ink.color.b})
    *channel = static_cast<std::uint8_t>(std::clamp(*channel * factor + 0.5, 0.0, 255.0));
  if (ink.color != before) ink.index = -1;
}

void Texel::cover_with(Texel above, Blending mode, int cover, int die) {
  const int share = above.ink.color.a * cover / 255;
  if (share == 0) return;
  const bool is_paint = mode == Blending::kNormal;
  if (is_paint && share == 255) {
    above.height = height;
    *this = above;
    return;
  }
  // A blend mode needs real colours, and the same grey stands for different colours in two ramps.
  if (!is_paint && above.ramp != ramp && ink.color.a != 0) above.ink = above.shown();

  const bool changes_ramp =
      above.ramp != nullptr && above.ramp != ramp && (is_paint || ink.color.a == 0);
  const bool is_stippled = changes_ramp && ink.color.a != 0;
  if (is_stippled) {
    if (share <= die) return;
    cover = above.ink.color.a = 255;
  }
  if ((above.glows || is_paint) && (is_stippled || share >= 128)) {
    glows = above.glows;
    is_hot = above.is_hot;
  }

  const Rgba8 tint = above.ink.color;
  if (changes_ramp) {
    ink = {grey_color(grey_of(ink.color), ink.color.a)};
    ramp = above.ramp;
  } else if (ramp != nullptr && (tint.r != tint.g || tint.g != tint.b)) {
    ink = shown();
    ramp = nullptr;
  }
  ink.cover_with(above.ink, mode, cover);
}

}  // namespace palkiln
