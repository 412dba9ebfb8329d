#include "palkiln/atlas/spacing.h"

#include <algorithm>
#include <numeric>

namespace palkiln {
namespace {

int round_up(int value, int multiple) { return (value + multiple - 1) / multiple * multiple; }

}  // namespace

// At the last level a bilinear sample reaches one texel past its sprite, so that much is extruded.
Grid::Grid(const Spacing& spacing)
    : texel_(1 << (spacing.levels - 1)),
      padding_(spacing.padding.value_or(spacing.levels > 1 ? 0 : 2)),
      extrude_(round_up(std::max(spacing.extrude, spacing.levels > 1 ? texel_ : 0), texel_)),
      unit_(std::lcm(spacing.align, spacing.block * texel_)),
      lead_(round_up(extrude_, std::lcm(spacing.align, texel_))),
      first_(round_up(spacing.border, unit_)),
      border_(spacing.border) {}

Size Grid::cell_for(Size sprite) const {
  const auto units = [&](int side) {
    return round_up(lead_ + round_up(side, texel_) + extrude_ + padding_, unit_) / unit_;
  };
  return {units(sprite.width), units(sprite.height)};
}

Rect Grid::frame_in(Rect cell, Size stored) const {
  return {first_ + cell.x * unit_ + lead_, first_ + cell.y * unit_ + lead_, stored.width,
          stored.height};
}

std::optional<Rect> Grid::cell_around(Rect frame) const {
  const Point corner = frame.corner() - Point{first_ + lead_, first_ + lead_};
  if (corner.x < 0 || corner.y < 0 || corner.x % unit_ != 0 || corner.y % unit_ != 0)
    return std::nullopt;
  const Size size = cell_for(frame.size());
  return Rect{corner.x / unit_, corner.y / unit_, size.width, size.height};
}

Rect Grid::painted_around(Rect frame) const {
  return {frame.x - extrude_, frame.y - extrude_, round_up(frame.width, texel_) + 2 * extrude_,
          round_up(frame.height, texel_) + 2 * extrude_};
}

// The last cell's padding may hang over the edge, as far as whole units allow.
Size Grid::bin_for(Size page) const {
  const auto units = [&](int side) {
    return std::max(0, (side - first_ - border_) / unit_ + padding_ / unit_);
  };
  return {units(page.width), units(page.height)};
}

Size Grid::page_for(Size extent) const {
  const auto pixels = [&](int units) {
    return round_up(first_ + (units - padding_ / unit_) * unit_ + border_, unit_);
  };
  return {pixels(extent.width), pixels(extent.height)};
}

}  // namespace palkiln
