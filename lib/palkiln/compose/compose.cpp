#include "palkiln/compose/compose.h"

#include <algorithm>
#include <cmath>

#include "palkiln/base/checksum.h"
#include "palkiln/base/context.h"
#include "palkiln/base/text.h"
#include "palkiln/compose/patterns.h"
#include "palkiln/compose/relief.h"

namespace palkiln {
namespace {

// A pattern's dice depend on what it shows and not on its position in the stack, so that adding a
// layer leaves the others as they were.
Dice dice_of(const Pattern& pattern, Dice dice) {
  std::string what =
      fmt::format("{}|{}|{}|{}|{}x{}", join(pattern.pictures, "|"), join(pattern.recipes, "|"),
                  pattern.color ? to_hex(*pattern.color) : "",
                  pattern.noise ? static_cast<int>(*pattern.noise) : -1, pattern.scale.width,
                  pattern.scale.height);
  for (const Srgb8 color : pattern.gradient) what += to_hex(color);
  return dice.with(crc32(as_bytes(what))).with(pattern.seed);
}

class Stack {
 public:
  Stack(const Recipe& recipe, int variant, Warnings& warnings)
      : surface(recipe.size), recipe_(recipe), variant_(variant), warnings_(warnings) {}

  void add(const RecipeLayer& layer) {
    const Dice dice = dice_of(layer.pattern, Dice().with(recipe_.seed));
    Surface above =
        draw(layer.pattern, dice, layer.blend == Blending::kNormal && layer.opacity == 1);
    recolor(above, layer);
    Raster<float> shown(recipe_.size, 1);
    for (const Mask& mask : layer.masks) apply(mask, dice_of(mask.pattern, dice), shown);

    for (std::size_t i = 0; i < surface.pixels.size(); ++i) {
      const Texel& texel = above.pixels[i];
      if (shown.pixels[i] == 0 || texel.ink.color.a == 0) continue;
      if (texel.height != 0) surface.pixels[i].raise(texel.height * shown.pixels[i]);
      surface.pixels[i].cover_with(texel, layer.blend,
                                   static_cast<int>(255.999 * layer.opacity * shown.pixels[i]),
                                   dice.with(static_cast<std::int64_t>(i)).below(255));
    }
  }

  Surface surface;

 private:
  Surface draw(const Pattern& pattern, Dice dice, bool rests) {
    const Field field{recipe_.size, pattern.wrap.value_or(recipe_.wrap), dice.with(-1),
                      dice.with(variant_)};
    return in_context(fmt::format("line {}", pattern.line), [&] {
      return draw_pattern(pattern, field, variant_, surface, rests, warnings_);
    });
  }

  void recolor(Surface& above, const RecipeLayer& layer) const {
    const RampInks* ramp =
        layer.ramps.empty() ? nullptr : layer.ramps[variant_ % layer.ramps.size()];
    const bool has_levels = layer.darkest != 0 || layer.lightest != 1;
    if (!has_levels && ramp == nullptr && !layer.glow) return;
    std::array<std::uint8_t, 256> levels{};
    for (int level = 0; level < 256; ++level)
      levels[level] = static_cast<std::uint8_t>(
          std::lround(255 * layer.darkest + level * (layer.lightest - layer.darkest)));
    for (Texel& texel : above.pixels) {
      const Rgba8 old = texel.ink.color;
      if (has_levels) texel.ink = {{levels[old.r], levels[old.g], levels[old.b], old.a}};
      if (ramp != nullptr) {
        texel.ink = {grey_color(grey_of(texel.ink.color), old.a)};
        texel.ramp = ramp;
      }
      texel.glows = texel.glows || layer.glow;
    }
  }

  void apply(const Mask& mask, Dice dice, Raster<float>& shown) {
    std::array<float, 256> shares{};
    for (int level = 0; level < 256; ++level) {
      double share = level / 255.0;
      if (mask.threshold)
        share =
            std::clamp(0.5 + (share - *mask.threshold) / std::max(mask.softness, 1e-9), 0.0, 1.0);
      shares[level] = static_cast<float>(mask.invert ? 1 - share : share);
    }
    const Surface pattern = draw(mask.pattern, dice, false);
    for (std::size_t i = 0; i < shown.pixels.size(); ++i) {
      const Rgba8 color = pattern.pixels[i].ink.color;
      shown.pixels[i] *= shares[grey_of(color) * color.a / 255];
    }
  }

  const Recipe& recipe_;
  int variant_;
  Warnings& warnings_;
};

}  // namespace

Surface stack_layers(const Recipe& recipe, int variant, Warnings& warnings) {
  Stack stack(recipe, variant, warnings);
  for (const RecipeLayer& layer : recipe.layers) stack.add(layer);
  return std::move(stack.surface);
}

Composed compose(const Recipe& recipe, int variant, const Palette& palette) {
  Warnings warnings;
  Surface surface = stack_layers(recipe, variant, warnings);
  light_relief(surface, recipe.light, recipe.wrap);

  const IndexSet fullbrights = palette.glowing();
  RgbaImage colors(recipe.size), glow;
  IndexedImage known(recipe.size);
  for (int y = 0; y < surface.height; ++y) {
    for (int x = 0; x < surface.width; ++x) {
      const Ink ink = surface.at(x, y).shown();
      colors.at(x, y) = ink.color;
      known.at(x, y) = static_cast<std::uint8_t>(ink.index);
      if (ink.index < 0) known.make_hole(x, y);
      if (!surface.at(x, y).glows || (ink.index >= 0 && fullbrights.contains(known.at(x, y))))
        continue;
      if (glow.empty()) glow = RgbaImage(recipe.size);
      glow.at(x, y) = with_alpha(kWhite);
    }
  }
  if (!glow.empty() && fullbrights.empty()) {
    glow = {};
    warnings.push_back(
        {Warning::Kind::kAdvice,
         "a layer glows, and the palette has no fullbrights, so it will darken like the "
         "rest; name some with --fullbright"});
  }
  return {
      {.content = std::move(colors), .warnings = std::move(warnings), .known = std::move(known)},
      std::move(glow)};
}

}  // namespace palkiln
