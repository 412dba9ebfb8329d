#include "palkiln/compose/placing.h"

#include <algorithm>

#include "palkiln/base/error.h"

namespace palkiln {
namespace {

class Placer {
 public:
  Placer(const Pattern& pattern, std::span<const Size> sizes, const Field& field)
      : pattern_(pattern), sizes_(sizes), field_(field) {
    for (const Size size : sizes)
      largest_ = {std::max(largest_.width, size.width), std::max(largest_.height, size.height)};
  }

  std::vector<PlacedPart> once() const {
    const Dice dice = field_.dice_for(area_at(pattern_.at, largest_));
    return is_present(dice) ? std::vector{roll(dice, pattern_.at)} : std::vector<PlacedPart>();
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
        Point corner = pattern_.at + Point{column * cell.width + shift, row * cell.height};
        if (field_.wrap.x) corner.x = wrap(corner.x, field_.size.width);
        if (field_.wrap.y) corner.y = wrap(corner.y, field_.size.height);
        const Dice dice = field_.dice_for(area_at(corner, largest_)).at({column, row});
        if (!is_present(dice)) continue;
        placed.push_back(roll(dice, corner));
        if (is_mirrored) placed.back().flip = {column % 2 != 0, row % 2 != 0};
      }
    }
    return placed;
  }

  // Every variant starts from one shared scattering, keeps what of it lies at the seams, and makes
  // up the count between them.
  std::vector<PlacedPart> scattered(WarningList& warnings) const {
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

  PlacedPart roll(Dice dice, Point corner) const {
    return {dice.with(1).below(sizes_.size()),
            corner,
            {pattern_.flip.x && dice.with(2).below(2) == 1,
             pattern_.flip.y && dice.with(3).below(2) == 1},
            1 + pattern_.vary * dice.with(4).signed_unit()};
  }

  // The columns and rows. Along the axes of `in_pairs`, the pattern repeats only after two cells.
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
        along(field_.size.width, cell.width, pattern_.at.x, field_.wrap.x, in_pairs.x, "width");
    const auto [row, rows] =
        along(field_.size.height, cell.height, pattern_.at.y, field_.wrap.y, in_pairs.y, "height");
    return {column, row, columns, rows};
  }

  void scatter(std::vector<PlacedPart>& placed, Dice dice, bool may_touch_seam) const {
    constexpr int kMostMissesInARow = 400;
    Raster<std::uint8_t> taken(field_.size);
    const auto take = [&](Rect area) {
      const int gap = pattern_.gap;
      for_each_landing({area.x - gap, area.y - gap, area.width + 2 * gap, area.height + 2 * gap},
                       field_, [&](Point, Point at) { taken.at(at.x, at.y) = 1; });
    };
    for (const PlacedPart& one : placed) take(area_of(one));

    for (int attempt = 0, misses = 0;
         std::ssize(placed) < pattern_.count && misses++ < kMostMissesInARow; ++attempt) {
      const Dice roll_dice = dice.with(attempt);
      PlacedPart one = roll(roll_dice, {});
      const auto start = [&](int key, int side, int length, bool wraps) {
        return roll_dice.with(key).below(wraps ? side : std::max(1, side - length + 1));
      };
      one.corner = {start(5, field_.size.width, sizes_[one.part].width, field_.wrap.x),
                    start(6, field_.size.height, sizes_[one.part].height, field_.wrap.y)};
      if (!may_touch_seam && field_.is_at_seam(area_of(one))) continue;
      bool is_free = true;
      for_each_landing(area_of(one), field_,
                       [&](Point, Point at) { is_free = is_free && taken.at(at.x, at.y) == 0; });
      if (!is_free) continue;
      take(area_of(one));
      placed.push_back(one);
      misses = 0;
    }
  }

  const Pattern& pattern_;
  std::span<const Size> sizes_;
  const Field& field_;
  Size largest_;
};

}  // namespace

std::vector<PlacedPart> place_parts(const Pattern& pattern, std::span<const Size> sizes,
                                    const Field& field, WarningList& warnings) {
  const Placer placer(pattern, sizes, field);
  if (pattern.place == Placing::kOnce) return placer.once();
  return pattern.place == Placing::kScatter ? placer.scattered(warnings) : placer.on_grid();
}

}  // namespace palkiln
