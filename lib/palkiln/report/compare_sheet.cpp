#include "palkiln/report/compare_sheet.h"

#include <algorithm>

#include <fmt/format.h>

#include "palkiln/base/context.h"
#include "palkiln/base/limits.h"
#include "palkiln/colormap/shade_target.h"
#include "palkiln/image/raster_ops.h"
#include "palkiln/image/trim.h"
#include "palkiln/report/canvas.h"

namespace palkiln {
namespace {

constexpr int kGap = 12;
constexpr int kLine = 2 * kCharacter.height + 2;
constexpr int kNarrowestColumn = 22 * 2 * kCharacter.width;  // Room for a cell's figures.
constexpr Size kLargestView{640, 480};

// The part of a picture that the sheet shows.
struct View {
  Rect area;
  int zoom;

  int cell_height() const { return area.height * zoom + 2 * kLine + kGap; }
};

View view_of(const ComparedPicture& picture, std::optional<int> zoom) {
  const Rect solid = trimmed_area(picture.results[0]);
  const int width = std::min(solid.width, kLargestView.width);
  const int height = std::min(solid.height, kLargestView.height);
  return {
      {solid.x + (solid.width - width) / 2, solid.y + (solid.height - height) / 2, width, height},
      zoom.value_or(std::clamp(320 / std::max(width, height), 2, 8))};
}

Raster<Rgba8> faded(Raster<Rgba8> picture, const ColormapOptions& lighting, int row) {
  const double darkness = darkness_at(row, lighting.shades, lighting);
  for (Rgba8& pixel : picture.pixels) {
    pixel = with_alpha(to_srgb8(true_shade(pixel.rgb(), darkness, lighting)), pixel.a);
  }
  return picture;
}

RgbaImage begin_sheet(const Comparison& comparison, Size size) {
  in_context("the sheet would be too large; lower --zoom",
             [&] { check_picture_size(size.width, size.height); });
  RgbaImage sheet = blank_sheet(size);
  draw_text(sheet, {kGap, kGap}, comparison.title, kFaintInk);
  return sheet;
}

// Draws a picture's rows, and returns where they end.
int draw_picture(RgbaImage& sheet, int y, int column, const Comparison& comparison,
                 const ComparedPicture& picture, const View& view) {
  draw_text(sheet, {kGap, y}, picture.name, kFaintInk);
  y += kLine;
  draw_text(sheet, {kGap, y}, "source", kInk);
  for (int i = 0; i < std::ssize(comparison.variants); ++i) {
    draw_text(sheet, {kGap + (i + 1) * column, y}, comparison.variants[i].label, kInk);
  }
  y += kLine;

  const Figures figures = measure(comparison, picture);
  const std::vector<int>& rows = comparison.lights;
  for (std::size_t light = 0; light < rows.size(); ++light, y += view.cell_height()) {
    const auto draw_cell = [&](int place, const Raster<Rgba8>& cell, const std::string& caption) {
      draw_enlarged(sheet, {kGap + place * column, y}, cell, view.zoom);
      draw_text(sheet, {kGap + place * column, y + cell.height * view.zoom + 4}, caption,
                kFaintInk);
    };
    const int row = rows[light];
    draw_cell(0, faded(crop(picture.source, view.area), comparison.lighting, row),
              row == 0 ? "full light" : fmt::format("shade {} of {}", row, comparison.shades()));
    for (int i = 0; i < std::ssize(comparison.variants); ++i) {
      const Variant& variant = comparison.variants[i];
      const IndexedImage lit = shade(reframe(picture.results[i], view.area), variant.colormap, row);
      draw_cell(i + 1, to_rgba(lit, variant.palette),
                fmt::format("ΔE {:.2f}, {:.0f}% changed", figures[i][light].mean_de2000(),
                            figures[i][light].changed_percent()));
      draw_text(sheet, {kGap + (i + 1) * column, y + lit.height * view.zoom + 4 + kLine},
                fmt::format("{:.0f}% of edges lost", figures[i][light].lost_edges_percent()),
                kFaintInk);
    }
  }
  return y;
}

}  // namespace

RgbaImage draw_picture_sheet(const Comparison& comparison,
                             std::span<const ComparedPicture> pictures, std::optional<int> zoom) {
  constexpr int kTop = kGap + 2 * kLine + kGap;
  std::vector<View> views;
  int column = kNarrowestColumn + kGap;
  int height = kTop;
  for (const ComparedPicture& picture : pictures) {
    const View view = view_of(picture, zoom);
    const int block = 2 * kLine + static_cast<int>(comparison.lights.size()) * view.cell_height();
    if (!views.empty() && height + block > kMaxSide) break;
    column = std::max(column, view.area.width * view.zoom + kGap);
    height += block;
    views.push_back(view);
  }

  const int columns = 1 + static_cast<int>(comparison.variants.size());
  RgbaImage sheet = begin_sheet(comparison, {kGap + columns * column, height});
  draw_text(sheet, {kGap, kGap + kLine},
            "ΔE: mean CIEDE2000 from the source. Changed: pixels unlike the Euclidean column's.",
            kFaintInk);
  int y = kTop;
  for (std::size_t i = 0; i < views.size(); ++i) {
    y = draw_picture(sheet, y, column, comparison, pictures[i], views[i]);
  }
  return sheet;
}

RgbaImage draw_colormap_sheet(const Comparison& comparison, std::optional<int> zoom) {
  constexpr int kColumns = 2;
  const int scale = zoom.value_or(4);
  const int count = static_cast<int>(comparison.variants.size());
  const int table_height = comparison.shades() * scale;
  const Size cell{std::max(kPaletteSize * scale, 4 * kNarrowestColumn) + kGap,
                  table_height + 2 * kLine + 2 * kGap};
  RgbaImage sheet = begin_sheet(
      comparison,
      {kGap + kColumns * cell.width, 2 * kGap + kLine + (count + 1) / kColumns * cell.height});
  for (int i = 0; i < count; ++i) {
    const Variant& variant = comparison.variants[i];
    const ColormapQuality& quality = variant.quality;
    const Point corner{kGap + i % kColumns * cell.width,
                       2 * kGap + kLine + i / kColumns * cell.height};
    IndexedImage table(variant.colormap);
    table.transparent = variant.palette.transparent;
    draw_text(sheet, corner, variant.label, kInk);
    draw_enlarged(sheet, corner + Point{0, kLine}, to_rgba(table, variant.palette), scale);
    draw_text(sheet, corner + Point{0, kLine + table_height + 4},
              fmt::format("ΔE {:.2f}, {:.0f}% of edges lost; cells: {} grey, {} wrong hue, {} "
                          "glowing, {} brighter",
                          quality.mean_de2000, quality.lost_edges_percent, quality.turned_grey,
                          quality.wrong_hue, quality.glowing, quality.brighter_steps),
              kFaintInk);
  }
  return sheet;
}

}  // namespace palkiln
