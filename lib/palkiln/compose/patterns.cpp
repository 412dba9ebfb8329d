#include "palkiln/compose/patterns.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <span>
#include <vector>

#include "palkiln/compose/burst.h"
#include "palkiln/compose/noise.h"
#include "palkiln/compose/relief.h"
#include "palkiln/image/raster_ops.h"
#include "palkiln/image/tiling.h"
#include "palkiln/values.h"

namespace palkiln {
namespace {

// In an animation that does not loop, noise churns only this share as far as in one that does.
constexpr double kChurnWithoutLoop = 0.5;

// Which part goes where, and how it is flipped and lit.
struct PlacedPart {
  int part = 0;
  Point corner;  // It may lie outside the field.
  Axes flip;
  double light = 1;
};

// Calls `visit(in_part, in_field)` for each pixel of `area` that lands on the field.
template <class Visit>
void for_each_pixel_on_field(Rect area, const Field& field, Visit visit) {
  const auto land = [](int at, int side, bool wraps) {
    return at >= 0 && at < side ? at : wraps ? wrap(at, side) : -1;
  };
  for (int y = 0; y < area.height; ++y) {
    const int row = land(area.y + y, field.size.height, field.wrap.y);
    for (int x = 0; x < area.width && row >= 0; ++x) {
      const int column = land(area.x + x, field.size.width, field.wrap.x);
      if (column >= 0) visit(Point{x, y}, Point{column, row});
    }
  }
}

class Placer {
 public:
  Placer(const Pattern& pattern, std::span<const Size> sizes, const Field& field)
      : pattern_(pattern), sizes_(sizes), field_(field), start_(pattern.at.value_or(Point{})) {
    for (const Size size : sizes)
      largest_ = {std::max(largest_.width, size.width), std::max(largest_.height, size.height)};
  }

  std::vector<PlacedPart> once() const {
    const Dice dice = field_.dice_for(area_at(start_, largest_));
    return is_present(dice) ? std::vector{random_part(dice, start_)} : std::vector<PlacedPart>();
  }

  std::vector<PlacedPart> on_grid() const {
    const bool is_bond = pattern_.place == Placing::kBond,
               is_mirrored = pattern_.place == Placing::kMirror;
    const Size cell = pattern_.cell.value_or(largest_);
    const Rect cells = cells_to_fill(cell, {is_mirrored, is_mirrored || is_bond});
    std::vector<PlacedPart> placed;
    for (int row = cells.y; row < cells.bottom(); ++row) {
      for (int column = cells.x; column < cells.right(); ++column) {
        const int shift = is_bond && row % 2 != 0 ? cell.width / 2 : 0;
        Point corner = start_ + Point{column * cell.width + shift, row * cell.height};
        if (field_.wrap.x) corner.x = wrap(corner.x, field_.size.width);
        if (field_.wrap.y) corner.y = wrap(corner.y, field_.size.height);
        const Dice dice = field_.dice_for(area_at(corner, largest_)).at({column, row});
        if (!is_present(dice)) continue;
        placed.push_back(random_part(dice, corner));
        if (is_mirrored) placed.back().flip = {column % 2 != 0, row % 2 != 0};
      }
    }
    return placed;
  }

  // So that variants join, each starts from the same scattering and keeps only the parts that lie
  // at the seams. It then adds parts of its own, away from the seams, until it has `count` parts.
  std::vector<PlacedPart> scattered(Warnings& warnings) const {
    std::vector<PlacedPart> placed;
    scatter(placed, field_.shared, true);
    std::erase_if(placed, [&](const PlacedPart& one) { return !field_.is_at_seam(area_of(one)); });
    scatter(placed, field_.own, false);
    if (std::ssize(placed) < pattern_.count) {
      warnings.push_back(
          {Warning::Kind::kLeftOut,
           fmt::format("line {}: there was room for only {} of the {} parts; lower count or gap",
                       pattern_.line, placed.size(), pattern_.count)});
    }
    std::erase_if(placed, [&](const PlacedPart& one) {
      return !is_present(field_.dice_for(area_of(one)).at(one.corner));
    });
    return placed;
  }

 private:
  static Rect area_at(Point corner, Size size) {
    return {corner.x, corner.y, size.width, size.height};
  }
  Rect area_of(const PlacedPart& one) const { return area_at(one.corner, sizes_[one.part]); }
  bool is_present(Dice dice) const { return dice.with(0).unit() < pattern_.chance; }

  // Chooses by `dice` which part stands at `corner`, and how it is flipped and lit.
  PlacedPart random_part(Dice dice, Point corner) const {
    return {dice.with(1).below(sizes_.size()),
            corner,
            {pattern_.flip.x && dice.with(2).below(2) == 1,
             pattern_.flip.y && dice.with(3).below(2) == 1},
            1 + pattern_.vary * dice.with(4).signed_unit()};
  }

  // The columns and rows of cells that cover the field. Along the axes of `in_pairs`, the pattern
  // repeats only after two cells.
  Rect cells_to_fill(Size cell, Axes in_pairs) const {
    constexpr std::size_t kMostOverlap = 64;
    if (largest_.area() > kMostOverlap * cell.area())
      throw Error("a part would cover more than {} cells; make cell larger", kMostOverlap);
    const auto along = [](int side, int step, int start, bool wraps, bool is_paired,
                          const char* word) {
      if (!wraps) return std::pair(-(start / step) - 2, side / step + 4);
      if (side % (is_paired && side != step ? 2 * step : step) != 0) {
        throw Error(
            "the {} of {} is not {} number of cells of {}, so there would be a seam; change "
            "size or cell, or give wrap = false",
            word, side, is_paired ? "an even" : "a whole", step);
      }
      return std::pair(0, side / step);
    };
    const auto [column, columns] =
        along(field_.size.width, cell.width, start_.x, field_.wrap.x, in_pairs.x, "width");
    const auto [row, rows] =
        along(field_.size.height, cell.height, start_.y, field_.wrap.y, in_pairs.y, "height");
    return {column, row, columns, rows};
  }

  // Adds parts at random free places, until there are `count` or no more room is found.
  void scatter(std::vector<PlacedPart>& placed, Dice dice, bool may_touch_seam) const {
    constexpr int kMostMissesInARow = 400;
    Raster<std::uint8_t> taken(field_.size);
    const auto take = [&](Rect area) {
      const int gap = pattern_.gap;
      for_each_pixel_on_field(
          {area.x - gap, area.y - gap, area.width + 2 * gap, area.height + 2 * gap}, field_,
          [&](Point, Point at) { taken.at(at.x, at.y) = 1; });
    };
    for (const PlacedPart& one : placed) take(area_of(one));

    for (int attempt = 0, misses = 0;
         std::ssize(placed) < pattern_.count && misses++ < kMostMissesInARow; ++attempt) {
      const Dice roll_dice = dice.with(attempt);
      PlacedPart one = random_part(roll_dice, {});
      const auto start = [&](int key, int side, int length, bool wraps) {
        return roll_dice.with(key).below(wraps ? side : std::max(1, side - length + 1));
      };
      one.corner = {start(5, field_.size.width, sizes_[one.part].width, field_.wrap.x),
                    start(6, field_.size.height, sizes_[one.part].height, field_.wrap.y)};
      if (!may_touch_seam && field_.is_at_seam(area_of(one))) continue;
      bool is_free = true;
      for_each_pixel_on_field(area_of(one), field_, [&](Point, Point at) {
        is_free = is_free && taken.at(at.x, at.y) == 0;
      });
      if (!is_free) continue;
      take(area_of(one));
      placed.push_back(one);
      misses = 0;
    }
  }

  const Pattern& pattern_;
  std::span<const Size> sizes_;
  const Field& field_;
  Point start_;
  Size largest_;
};

// Where the parts of a pattern go, given their sizes. Throws Error if they cannot meet at a
// wrapped edge.
std::vector<PlacedPart> place_parts(const Pattern& pattern, std::span<const Size> sizes,
                                    const Field& field, Warnings& warnings) {
  const Placer placer(pattern, sizes, field);
  if (pattern.place == Placing::kOnce) return placer.once();
  return pattern.place == Placing::kScatter ? placer.scattered(warnings) : placer.on_grid();
}

Surface greys_of(const Raster<float>& values) {
  return generate(values.size(), [&](int x, int y) {
    return Texel{{grey_color(static_cast<int>(
        255 * values.at(x, y) + 0.5F))}};  // NOLINT(bugprone-incorrect-roundings): never negative
  });
}

// Along an axis that wraps, a gradient runs to its last colour and back, so that it has no seam.
Surface draw_color_or_gradient(const Pattern& pattern, Size size, Axes wrap) {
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

// Raises each texel by the pattern's height, less along a bevel. If there is a `height_map`, its
// grey scales the height.
void give_height(Surface& surface, const Pattern& pattern, const Surface* height_map, Axes wrap) {
  if (pattern.height == 0) return;
  if (height_map == nullptr && pattern.height_from == HeightSource::kLightness)
    height_map = &surface;
  const Raster<float> rise = rise_from_outline(surface, pattern.bevel, wrap);
  for (std::size_t i = 0; i < surface.pixels.size(); ++i) {
    const double share =
        height_map != nullptr ? grey_of(height_map->pixels[i].ink.color) / 255.0 : 1;
    surface.pixels[i].raise(pattern.height * kHeightUnit * share * rise.pixels[i]);
  }
}

std::vector<Surface> parts_with_heights(const Pattern& pattern, const Field& field) {
  std::vector<Surface> parts;
  if (pattern.size) parts.push_back(draw_color_or_gradient(pattern, *pattern.size, {}));
  // An included recipe plays all its frames once in the course of this recipe's animation.
  for (const PartFrames& part_frames : pattern.parts) {
    const double frame =
        field.time * static_cast<double>(part_frames.size() - (field.loops ? 0 : 1));
    parts.push_back(
        *part_frames[std::min(static_cast<std::size_t>(frame + 1e-6), part_frames.size() - 1)]);
  }
  const bool fills = pattern.place == Placing::kTile || pattern.place == Placing::kMirror;
  const std::vector<Surface>& drawn = pattern.drawn_heights;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    const Axes continues_past_edge{fills || (field.wrap.x && parts[i].width == field.size.width),
                                   fills || (field.wrap.y && parts[i].height == field.size.height)};
    give_height(parts[i], pattern, drawn.empty() ? nullptr : &drawn[i % drawn.size()],
                continues_past_edge);
  }
  return parts;
}

// Draws one part onto `target`. If there is a `ground`, the part lies level on the highest point of
// the ground beneath it.
void stamp(const Surface& part, const PlacedPart& where, const Field& field, const Surface* ground,
           Surface& target) {
  const Rect area{where.corner.x, where.corner.y, part.width, part.height};
  const auto texel_at = [&](Point at) -> const Texel& {
    return part.at(where.flip.x ? part.width - 1 - at.x : at.x,
                   where.flip.y ? part.height - 1 - at.y : at.y);
  };
  int highest_ground = std::numeric_limits<std::int16_t>::min();
  if (ground != nullptr) {
    for_each_pixel_on_field(area, field, [&](Point from, Point to) {
      if (texel_at(from).ink.color.a != 0)
        highest_ground = std::max<int>(highest_ground, ground->at(to.x, to.y).height);
    });
  }
  for_each_pixel_on_field(area, field, [&](Point from, Point to) {
    Texel texel = texel_at(from);
    if (texel.ink.color.a == 0) return;
    if (where.light != 1) texel.scale_light(where.light);
    if (ground != nullptr) texel.raise(highest_ground - ground->at(to.x, to.y).height);
    Texel& under = target.at(to.x, to.y);
    under.cover_with(texel, Blending::kNormal, 255, 127);
    under.height = texel.height;
  });
}

Surface draw_parts(const Pattern& pattern, const Field& field, int variant, const Surface* ground,
                   Warnings& warnings) {
  const std::vector<Surface> parts = parts_with_heights(pattern, field);
  std::vector<Size> sizes(parts.size());
  std::ranges::transform(parts, sizes.begin(), &Surface::size);
  std::vector<PlacedPart> placed = place_parts(pattern, sizes, field, warnings);

  // An included recipe that fills the texture has variants that join already, so variant N of this
  // recipe uses its variant N.
  if (pattern.recipes.size() == 1 && sizes[0] == field.size &&
      pattern.at.value_or(Point{}) == Point{} && placed.size() == 1)
    placed[0].part = variant % static_cast<int>(parts.size());

  const auto is_raised = [](const Surface& part) {
    return std::ranges::any_of(part.pixels, [](const Texel& texel) { return texel.height > 0; });
  };
  if (std::ranges::none_of(parts, is_raised)) ground = nullptr;
  Surface surface(field.size);
  for (const PlacedPart& where : placed) stamp(parts[where.part], where, field, ground, surface);
  return surface;
}

Surface draw_without_drift(const Pattern& pattern, const Field& field, int variant,
                           const Surface& below, bool rests_on_below, Warnings& warnings) {
  if (pattern.size || !pattern.parts.empty())
    return draw_parts(pattern, field, variant, rests_on_below ? &below : nullptr, warnings);
  Surface surface =
      pattern.noise
          ? greys_of(make_noise(*pattern.noise, pattern.scale, pattern.octaves, field,
                                pattern.churn * field.time * (field.loops ? 1 : kChurnWithoutLoop)))
      : pattern.burst_kind ? draw_burst(pattern, field)
      : pattern.relief     ? greys_of(find_relief(below, *pattern.relief, field.wrap))
                           : draw_color_or_gradient(pattern, field.size, field.wrap);
  give_height(surface, pattern, nullptr, {true, true});
  return surface;
}

Surface shifted(const Surface& surface, Point drift, double share, Axes wraps) {
  const Point step{static_cast<int>(std::floor(drift.x * share + 0.5)),
                   static_cast<int>(std::floor(drift.y * share + 0.5))};
  return generate(surface.size(), [&](int x, int y) {
    const Point from{wraps.x ? wrap(x - step.x, surface.width) : x - step.x,
                     wraps.y ? wrap(y - step.y, surface.height) : y - step.y};
    return surface.contains(from.x, from.y) ? surface.at(from.x, from.y) : Texel{};
  });
}

// Makes a loop of noise that drifts only part of the way round the tile. The noise fades into a
// second copy, which drifts into the starting position just as the loop ends.
Surface cross_faded_for_loop(const Surface& noise, Point drift, double time) {
  Surface leaving = shifted(noise, drift, time, {true, true});
  const Surface arriving = shifted(noise, drift, time - 1, {true, true});
  double mean = 0;
  for (const Texel& texel : noise.pixels) mean += texel.ink.color.r;
  mean /= static_cast<double>(noise.pixels.size());
  const double gain = 1 / std::sqrt(time * time + (1 - time) * (1 - time));  // Keeps the contrast.
  for (std::size_t i = 0; i < leaving.pixels.size(); ++i) {
    Texel& texel = leaving.pixels[i];
    const double grey = (1 - time) * texel.ink.color.r + time * arriving.pixels[i].ink.color.r;
    texel.ink = {
        grey_color(static_cast<int>(std::clamp(mean + gain * (grey - mean) + 0.5, 0.0, 255.0)))};
    texel.raise(time * (arriving.pixels[i].height - texel.height));
  }
  return leaving;
}

}  // namespace

Surface draw_pattern(const Pattern& pattern, Field field, int variant, const Surface& below,
                     bool rests_on_below, Warnings& warnings) {
  if (pattern.drift == Point{})
    return draw_without_drift(pattern, field, variant, below, rests_on_below, warnings);

  // Every part of a drifting pattern passes over the seams, so all variants must draw it alike.
  if (field.wrap != Axes{}) field.own = field.shared;
  const Surface surface = draw_without_drift(pattern, field, variant, below, false, warnings);
  const Axes wraps = field.loops || pattern.noise ? Axes{true, true} : field.wrap;
  const auto texel_color = [](const Texel& texel) { return texel.ink.color; };
  if (!field.loops || std::ranges::equal(shifted(surface, pattern.drift, 1, wraps).pixels,
                                         surface.pixels, {}, texel_color, texel_color))
    return shifted(surface, pattern.drift, field.time, wraps);
  if (pattern.noise) return cross_faded_for_loop(surface, pattern.drift, field.time);

  // A loop has no jump only if the pattern drifts by a whole number of the tile's sides.
  const auto whole_turns = [](int drift, int side) {
    return drift == 0
               ? 0
               : (drift < 0 ? -side : side) * std::max(1, (std::abs(drift) + side / 2) / side);
  };
  const Point drift{whole_turns(pattern.drift.x, field.size.width),
                    whole_turns(pattern.drift.y, field.size.height)};
  warnings.push_back(
      {Warning::Kind::kChanged,
       fmt::format("line {}: the drift became [{}, {}], so that the loop has no jump", pattern.line,
                   drift.x, drift.y)});
  return shifted(surface, drift, field.time, wraps);
}

}  // namespace palkiln
