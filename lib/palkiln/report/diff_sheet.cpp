#include "palkiln/report/diff_sheet.h"

#include <map>

#include <fmt/format.h>

#include "palkiln/image/raster_ops.h"
#include "palkiln/report/canvas.h"
#include "palkiln/report/swatches.h"

namespace palkiln {
namespace {

constexpr int kGridGap = 12;
constexpr int kHeading = 24;
constexpr int kEntry = 32;
constexpr int kGrid = 16 * kEntry;
constexpr int kZoom = 4;

void draw_grid(RgbaImage& sheet, Point corner, const ShadedPalette& side,
               const std::map<int, std::string>& marks) {
  draw_text(sheet, corner, side.name, kInk);
  for (int index = 0; index < side.palette.size(); ++index) {
    const Point at = corner + Point{index % 16 * kEntry, kHeading + index / 16 * kEntry};
    const Srgb8 color = side.palette[index];
    const auto mark = marks.find(index);
    fill(sheet, {at.x, at.y, kEntry - 1, kEntry - 1}, mark == marks.end() ? color : ink_on(color));
    if (mark == marks.end()) continue;
    fill(sheet, {at.x + 2, at.y + 2, kEntry - 5, kEntry - 5}, color);
    draw_text(sheet, at + Point{4, 5}, std::to_string(index), ink_on(color), 1);
    draw_text(sheet, at + Point{4, 18}, mark->second, ink_on(color), 1);
  }
}

}  // namespace

EntryChanges list_changes(const Palette& before, const Palette& after, const EntryMap& edit) {
  IndexSet gone = IndexSet::range(0, before.size() - 1),
           fresh = IndexSet::range(0, after.size() - 1);
  EntryChanges changes;
  const auto keep = [&](std::uint8_t from, std::uint8_t to) {
    if (!gone.contains(from) || !fresh.contains(to) || before[from] != after[to]) return;
    gone.erase(from);
    fresh.erase(to);
    if (from != to) changes.moved.follow(from, to);
  };
  for (const std::uint8_t index : edit.followed.indices()) keep(index, edit.to[index]);
  // Entries that the edit does not follow, such as unused ones, may have stayed in place.
  for (const std::uint8_t index : gone.indices()) keep(index, index);
  gone = gone - uncovered_entries(before);
  fresh = fresh - uncovered_entries(after);
  changes.changed = fresh & gone;
  changes.added = fresh - gone;
  changes.removed = gone - fresh;
  return changes;
}

bool cell_differs(const ShadedPalette& before, const ShadedPalette& after, int index, int row) {
  return before.colormap.at(index, row) != after.colormap.at(index, row) ||
         before.shown(index, row) != after.shown(index, row);
}

RgbaImage draw_diff_sheet(const ShadedPalette& before, const ShadedPalette& after,
                          const EntryChanges& diff) {
  std::map<int, std::string> old_marks, new_marks;
  for (const std::uint8_t index : (diff.changed | diff.removed).indices())
    old_marks[index] = "gone";
  for (const std::uint8_t index : (diff.changed | diff.added).indices()) new_marks[index] = "new";
  for (const std::uint8_t from : diff.moved.followed.indices()) {
    const std::uint8_t to = diff.moved.to[from];
    old_marks[from] = fmt::format(">{}", to);
    new_marks[to] = fmt::format("<{}", from);
  }

  const int band = kHeading + before.colormap.height * kZoom + kGridGap;
  RgbaImage sheet =
      blank_sheet({2 * kGrid + 3 * kGridGap, kHeading + kGrid + 2 * kGridGap + 3 * band});
  draw_grid(sheet, {kGridGap, kGridGap}, before, old_marks);
  draw_grid(sheet, {kGrid + 2 * kGridGap, kGridGap}, after, new_marks);
  int y = kHeading + kGrid + 2 * kGridGap;
  const auto draw_table = [&](std::string_view label, const ShadedPalette& side,
                              bool only_differences) {
    const auto pixel_at = [&](int index, int row) {
      return with_alpha(side.shown(index, row),
                        !only_differences || cell_differs(before, after, index, row) ? 255 : 0);
    };
    draw_text(sheet, {kGridGap, y}, label, kInk);
    draw_enlarged(sheet, {kGridGap, y + kHeading}, generate(side.colormap.size(), pixel_at), kZoom);
    y += band;
  };
  draw_table("old colormap", before, false);
  draw_table("new colormap", after, false);
  draw_table("the cells that differ", after, true);
  return sheet;
}

}  // namespace palkiln
