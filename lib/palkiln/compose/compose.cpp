#include "palkiln/compose/compose.h"

#include <algorithm>
#include <cmath>

#include "palkiln/base/checksum.h"
#include "palkiln/base/context.h"
#include "palkiln/base/limits.h"
#include "palkiln/base/text.h"
#include "palkiln/compose/burst.h"
#include "palkiln/compose/patterns.h"
#include "palkiln/compose/relief.h"
#include "palkiln/compose/tween.h"
#include "palkiln/image/raster_ops.h"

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

const RampInks* ramp_of(const RecipeLayer& layer, int variant) {
  return layer.ramps.empty() ? nullptr : layer.ramps[variant % layer.ramps.size()];
}

// The middle of the ground that the chunks stand on.
Point feet_of(std::span<const Chunk> chunks) {
  int left = kMaxSide, right = 0, bottom = 0;
  for (const auto& [texels, corner] : chunks) {
    left = std::min(left, corner.x);
    right = std::max(right, corner.x + texels.width);
    bottom = std::max(bottom, corner.y + texels.height);
  }
  return {(left + right) / 2, bottom};
}

}  // namespace

class RecipeVariant::Stack {
 public:
  Stack(const RecipeVariant& variant, int frame, Warnings& warnings)
      : variant_(variant),
        recipe_(variant.settings_at(frame)),
        frame_(frame),
        warnings_(warnings) {}

  Surface draw() {
    for (std::size_t i = 0; i < recipe_.layers.size(); ++i) add(i);
    return std::move(surface_);
  }

 private:
  void add(std::size_t position) {
    // The dice depend on the layer's settings in the first frame, so that they are the same in
    // every frame.
    const RecipeLayer &layer = recipe_.layers[position], &start = variant_.recipe_.layers[position];
    const Dice dice = dice_of(start.pattern, Dice().with(recipe_.seed));
    const bool is_paint = layer.blend == Blending::kNormal && layer.opacity == 1;
    Surface above;
    if (const auto found = variant_.shatterings_.find(position);
        found != variant_.shatterings_.end()) {
      above = Surface(variant_.size());
      found->second.draw(frame_, above,
                         start.pattern.at.value_or(Point{}) - variant_.canvas_.corner());
      recolor(above, layer, nullptr);
    } else {
      above = draw(layer.pattern, dice, is_paint);
      recolor(above, layer, ramp_of(layer, variant_.number_));
    }
    if (surface_.empty() && is_paint && layer.masks.empty() && !layer.pattern.shattered.empty()) {
      surface_ = std::move(above);
      return;
    }

    if (surface_.empty()) surface_ = Surface(variant_.size());
    Raster<float> shown(variant_.size(), 1);
    for (std::size_t i = 0; i < layer.masks.size(); ++i)
      apply(layer.masks[i], dice_of(start.masks[i].pattern, dice), shown);
    for (std::size_t i = 0; i < surface_.pixels.size(); ++i) {
      const Texel& texel = above.pixels[i];
      if (shown.pixels[i] == 0 || texel.ink.color.a == 0) continue;
      if (texel.height != 0) surface_.pixels[i].raise(texel.height * shown.pixels[i]);
      surface_.pixels[i].cover_with(texel, layer.blend,
                                    static_cast<int>(255.999 * layer.opacity * shown.pixels[i]),
                                    dice.with(static_cast<std::int64_t>(i)).below(255));
    }
  }

  // A part or a burst keeps its place within the recipe's own size, however far the canvas has
  // grown.
  Surface draw(Pattern pattern, Dice dice, bool rests_on_below) {
    if (surface_.empty()) surface_ = Surface(variant_.size());
    if (const Size own = recipe_.size; own != variant_.size()) {
      const Point middle{own.width / 2, own.height / 2};
      pattern.at =
          pattern.at.value_or(pattern.burst_kind ? middle : Point{}) - variant_.canvas_.corner();
      pattern.burst.radius =
          pattern.burst.radius.value_or(Size{(own.width + 1) / 2, (own.height + 1) / 2});
    }
    // A burst that dies out is sampled a little way into each frame, so that there is much to see
    // even if it has only one frame.
    const double time = pattern.burst_kind && !recipe_.loops ? (frame_ + 0.3) / recipe_.frames
                                                             : variant_.time_of(frame_);
    const Field field{variant_.size(),
                      pattern.wrap.value_or(recipe_.wrap),
                      dice.with(-1),
                      dice.with(variant_.number_),
                      time,
                      recipe_.loops};
    return in_context(fmt::format("line {}", pattern.line), [&] {
      return draw_pattern(pattern, field, variant_.number_, surface_, rests_on_below, warnings_);
    });
  }

  static void recolor(Surface& above, const RecipeLayer& layer, const RampInks* ramp) {
    const bool is_fire = layer.pattern.burst_kind && ramp == nullptr;
    const bool has_levels = layer.darkest != 0 || layer.lightest != 1;
    if (!has_levels && ramp == nullptr && !layer.glow && !is_fire) return;
    std::array<std::uint8_t, 256> levels{};
    for (int level = 0; level < 256; ++level)
      levels[level] = static_cast<std::uint8_t>(
          std::lround(255 * layer.darkest + level * (layer.lightest - layer.darkest)));
    for (Texel& texel : above.pixels) {
      const Rgba8 old = texel.ink.color;
      if (old.a == 0) continue;
      if (texel.is_hot) {
        texel.is_hot = !layer.stays_white;
        continue;
      }
      if (has_levels) texel.ink = {{levels[old.r], levels[old.g], levels[old.b], old.a}};
      if (ramp != nullptr) {
        texel.ink = {grey_color(grey_of(texel.ink.color), old.a)};
        texel.ramp = ramp;
      }
      if (is_fire) texel.ink = fire_of(texel.ink.color.r);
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

  const RecipeVariant& variant_;
  Recipe recipe_;
  int frame_;
  Warnings& warnings_;
  Surface surface_;
};

RecipeVariant::RecipeVariant(const Recipe& recipe, int number)
    : recipe_(recipe), number_(number), canvas_{0, 0, recipe.size.width, recipe.size.height} {
  if (recipe.origin) origin_ = point_of(*recipe.origin, recipe.size);
  for (std::size_t i = 0; i < recipe.layers.size(); ++i) {
    const Pattern& pattern = recipe.layers[i].pattern;
    if (pattern.shattered.empty()) continue;
    in_context(fmt::format("line {}", pattern.line), [&] {
      const Dice dice = dice_of(pattern, Dice().with(recipe.seed)).with(number);
      const Point at = pattern.at.value_or(Point{});
      std::vector<Chunk> chunks = cut_into_chunks(*pattern.parts[0][0], pattern.shatter,
                                                  ramp_of(recipe.layers[i], number), dice.with(0));
      origin_ = origin_.value_or(at + pattern.sprites_origin.value_or(feet_of(chunks)));
      const Rect flown = shatterings_
                             .try_emplace(i, std::move(chunks), pattern.shatter, origin_->y - at.y,
                                          recipe.frames, dice.with(1))
                             .first->second.bounds();
      canvas_ = joined(canvas_, {flown.x + at.x, flown.y + at.y, flown.width, flown.height});
      if (std::max(canvas_.width, canvas_.height) > kMaxRecipeSide)
        throw Error(
            "the pieces would need frames of {}x{}, and the limit is {} a side; lower force",
            canvas_.width, canvas_.height, kMaxRecipeSide);
    });
  }
}

double RecipeVariant::time_of(int frame) const {
  return frame == 0 ? 0 : 1.0 * frame / (recipe_.frames - (recipe_.loops ? 0 : 1));
}

// In a loop, a number that is given as a start and an end goes to its end and back.
Recipe RecipeVariant::settings_at(int frame) const {
  return tween(recipe_, recipe_.loops ? 1 - std::abs(2 * time_of(frame) - 1) : time_of(frame));
}

Surface RecipeVariant::stack_layers(int frame, Warnings& warnings) const {
  return Stack(*this, frame, warnings).draw();
}

Composed RecipeVariant::compose(int frame, const Palette& palette) const {
  Warnings warnings;
  Surface surface = stack_layers(frame, warnings);
  if (std::ranges::any_of(surface.pixels, [](const Texel& texel) { return texel.height != 0; }))
    light_relief(surface, settings_at(frame).light, recipe_.wrap);

  const IndexSet fullbrights = palette.glowing();
  RgbaImage colors(size()), glow;
  IndexedImage known(size());
  if (origin_) colors.origin = known.origin = *origin_ - canvas_.corner();
  for (int y = 0; y < surface.height; ++y) {
    for (int x = 0; x < surface.width; ++x) {
      const Ink ink = surface.at(x, y).shown();
      colors.at(x, y) = ink.color;
      known.at(x, y) = static_cast<std::uint8_t>(ink.index);
      if (ink.index < 0) known.make_hole(x, y);
      const bool glows =
          surface.at(x, y).glows || (surface.at(x, y).is_hot && !fullbrights.empty());
      if (!glows || (ink.index >= 0 && fullbrights.contains(known.at(x, y)))) continue;
      if (glow.empty()) glow = RgbaImage(size());
      glow.at(x, y) = with_alpha(kWhite);
    }
  }
  if (!glow.empty() && fullbrights.empty()) {
    glow = {};
    warnings.push_back({Warning::Kind::kAdvice,
                        Message::format("a layer glows, and the palette has no fullbrights, so it "
                                        "will darken like the rest; name some with {}",
                                        Flag("--fullbright"))});
  }
  return {
      {.content = std::move(colors), .warnings = std::move(warnings), .known = std::move(known)},
      std::move(glow)};
}

}  // namespace palkiln
