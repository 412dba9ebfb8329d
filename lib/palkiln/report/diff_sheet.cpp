#include "palkiln/report/diff_sheet.h"

#include <map>

#include <fmt/format.h>

#include "palkiln/image/raster_ops.h"
#include "palkiln/report/canvas.h"
#include "palkiln/report/swatches.h"

namespace palkiln {
namespace {

constexpr int kGap = 12;
constexpr int kLine = 24;
constexpr int kCell = 32;
constexpr int kGrid = 16 * kCell;
constexpr int kZoom = 4;

void draw_grid(RgbaImage& sheet, Point corner, const ShadedPalette& side,
               const std::map<int, std::string>& marks) {
  draw_text(sheet, corner, side.name, kInk);
  for (int index = 0; index < side.palette.size(); ++index) {
    const Point at = corner + Point{index % 16 * kCell, kLine + index / 16 * kCell};
    const Srgb8 color = side.palette[index];
    const auto mark = marks.find(index);
    fill(sheet, {at.x, at.y, kCell - 1, kCell - 1}, mark == marks.end() ? color : ink_on(color));
    if (mark == marks.end()) continue;
    fill(sheet, {at.x + 2, at.y + 2, kCell - 5, kCell - 5}, color);
    draw_text(sheet, at + Point{4, 5}, std::to_string(index), ink_on(color), 1);
    draw_text(sheet, at + Point{4, 18}, mark->second, ink_on(color), 1);
  }
}

}  // namespace

bool cell_differs(const ShadedPalette& before, const ShadedPalette& after, int index, int row) {
  return before.colormap.at(index, row) != after.colormap.at(index, row) ||
         before.shown(index, row) != after.shown(index, row);
}

RgbaImage draw_diff_sheet(const ShadedPalette& before, const ShadedPalette& after,
                          const PaletteDiff& diff) {
  std::map<int, std::string> old_marks, new_marks;
  for (const std::uint8_t index : (diff.changed | diff.removed).indices())
    old_marks[index] = "gone";
  for (const std::uint8_t index : (diff.changed | diff.added).indices()) new_marks[index] = "new";
  for (const auto [from, to] : diff.moved) {
    old_marks[from] = fmt::format(">{}", to);
    new_marks[to] = fmt::format("<{}", from);
  }

  const int band = kLine + before.colormap.height * kZoom + kGap;
  RgbaImage sheet = blank_sheet({2 * kGrid + 3 * kGap, kLine + kGrid + 2 * kGap + 3 * band});
  draw_grid(sheet, {kGap, kGap}, before, old_marks);
  draw_grid(sheet, {kGrid + 2 * kGap, kGap}, after, new_marks);
  int y = kLine + kGrid + 2 * kGap;
  const auto draw_table = [&](std::string_view label, const ShadedPalette& side,
                              bool only_differences) {
    const auto pixel_at = [&](int index, int row) {
      return with_alpha(side.shown(index, row),
                        !only_differences || cell_differs(before, after, index, row) ? 255 : 0);
    };
    draw_text(sheet, {kGap, y}, label, kInk);
    draw_enlarged(sheet, {kGap, y + kLine}, generate(side.colormap.size(), pixel_at), kZoom);
    y += band;
  };
  draw_table("old colormap", before, false);
  draw_table("new colormap", after, false);
  draw_table("the cells that differ", after, true);
  return sheet;
}

}  // namespace palkiln
