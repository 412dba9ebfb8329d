#include "palkiln/compose/patterns.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "palkiln/base/error.h"
#include "palkiln/compose/noise.h"
#include "palkiln/compose/placing.h"
#include "palkiln/compose/relief.h"
#include "palkiln/image/raster_ops.h"

namespace palkiln {
namespace {

Surface greys_of(const Raster<float>& values) {
  return generate(values.size(), [&](int x, int y) {
    return Texel{{grey_color(static_cast<int>(
        255 * values.at(x, y) + 0.5F))}};  // NOLINT(bugprone-incorrect-roundings): never negative
  });
}

// Along an axis that wraps, a gradient goes there and back.
Surface paint(const Pattern& pattern, Size size, Axes wrap) {
  if (pattern.color) return Surface(size, {{with_alpha(*pattern.color)}});
  const bool is_down = pattern.direction == GradientWay::kDown;
  const int length = is_down ? size.height : size.width;
  const int last = static_cast<int>(pattern.gradient.size()) - 1;
  std::vector<Texel> line;
  for (int at = 0; at < length; ++at) {
    const double share = (is_down ? wrap.y : wrap.x) ? 1 - std::abs(2 * (at + 0.5) / length - 1)
                                                     : 1.0 * at / std::max(1, length - 1);
    const int stop = std::min(static_cast<int>(share * last), last - 1);
    line.push_back(
        {{with_alpha(to_srgb8(mix(to_srgb(pattern.gradient[stop]),
                                  to_srgb(pattern.gradient[stop + 1]), share * last - stop)))}});
  }
  return generate(size, [&](int x, int y) { return line[is_down ? y : x]; });
}

void give_height(Surface& surface, const Pattern& pattern, const Surface* drawn, Axes wrap) {
  if (pattern.height == 0) return;
  if (drawn == nullptr && pattern.height_from == HeightSource::kLightness) drawn = &surface;
  const Raster<float> rise = rise_from_outline(surface, pattern.bevel, wrap);
  for (std::size_t i = 0; i < surface.pixels.size(); ++i) {
    const double share = drawn != nullptr ? grey_of(drawn->pixels[i].ink.color) / 255.0 : 1;
    surface.pixels[i].raise(pattern.height * kHeightUnit * share * rise.pixels[i]);
  }
}

std::vector<Surface> shaped_parts(const Pattern& pattern, const Field& field) {
  std::vector<Surface> parts;
  if (pattern.size) parts.push_back(paint(pattern, *pattern.size, {}));
  for (const auto& part : pattern.parts) parts.push_back(*part);
  const bool fills = pattern.place == Placing::kTile || pattern.place == Placing::kMirror;
  const std::vector<Surface>& drawn = pattern.drawn_heights;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    const Axes goes_on{fills || (field.wrap.x && parts[i].width == field.size.width),
                       fills || (field.wrap.y && parts[i].height == field.size.height)};
    give_height(parts[i], pattern, drawn.empty() ? nullptr : &drawn[i % drawn.size()], goes_on);
  }
  return parts;
}

void stamp(const Surface& part, const PlacedPart& where, const Field& field, const Surface* ground,
           Surface& target) {
  const Rect area{where.corner.x, where.corner.y, part.width, part.height};
  const auto texel_at = [&](Point at) -> const Texel& {
    return part.at(where.flip.x ? part.width - 1 - at.x : at.x,
                   where.flip.y ? part.height - 1 - at.y : at.y);
  };
  int footing = std::numeric_limits<std::int16_t>::min();
  if (ground != nullptr) {
    for_each_landing(area, field, [&](Point from, Point to) {
      if (texel_at(from).ink.color.a != 0)
        footing = std::max<int>(footing, ground->at(to.x, to.y).height);
    });
  }
  for_each_landing(area, field, [&](Point from, Point to) {
    Texel texel = texel_at(from);
    if (texel.ink.color.a == 0) return;
    if (where.light != 1) texel.scale_light(where.light);
    if (ground != nullptr) texel.raise(footing - ground->at(to.x, to.y).height);
    Texel& under = target.at(to.x, to.y);
    under.cover_with(texel, Blending::kNormal, 255, 127);
    under.height = texel.height;
  });
}

Surface draw_parts(const Pattern& pattern, const Field& field, int variant, const Surface* ground,
                   WarningList& warnings) {
  const std::vector<Surface> parts = shaped_parts(pattern, field);
  std::vector<Size> sizes(parts.size());
  std::ranges::transform(parts, sizes.begin(), &Surface::size);
  std::vector<PlacedPart> placed = place_parts(pattern, sizes, field, warnings);

  // An included recipe that fills the texture has variants that join already, so variant N of this
  // recipe uses its variant N.
  if (pattern.recipes.size() == 1 && sizes[0] == field.size && pattern.at == Point{} &&
      placed.size() == 1)
    placed[0].part = variant % static_cast<int>(parts.size());

  const auto is_raised = [](const Surface& part) {
    return std::ranges::any_of(part.pixels, [](const Texel& texel) { return texel.height > 0; });
  };
  if (std::ranges::none_of(parts, is_raised)) ground = nullptr;
  Surface surface(field.size);
  for (const PlacedPart& where : placed) stamp(parts[where.part], where, field, ground, surface);
  return surface;
}

}  // namespace

Surface draw_pattern(const Pattern& pattern, const Field& field, int variant, const Surface& below,
                     bool rests, WarningList& warnings) {
  if (pattern.size || !pattern.parts.empty())
    return draw_parts(pattern, field, variant, rests ? &below : nullptr, warnings);
  Surface surface =
      pattern.noise    ? greys_of(make_noise(*pattern.noise, pattern.scale, pattern.octaves, field))
      : pattern.relief ? greys_of(find_relief(below, *pattern.relief, field.wrap))
                       : paint(pattern, field.size, field.wrap);
  give_height(surface, pattern, nullptr, {true, true});
  return surface;
}

}  // namespace palkiln
