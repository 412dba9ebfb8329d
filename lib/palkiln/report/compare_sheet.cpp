#include "palkiln/report/compare_sheet.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <functional>
#include <numeric>
#include <span>

#include <fmt/format.h>

#include "palkiln/base/context.h"
#include "palkiln/base/limits.h"
#include "palkiln/base/text.h"
#include "palkiln/color/ciede2000.h"
#include "palkiln/colormap/shade_target.h"
#include "palkiln/image/raster_ops.h"
#include "palkiln/image/resize.h"
#include "palkiln/image/trim.h"
#include "palkiln/report/canvas.h"

namespace palkiln {
namespace {

// How much a pixel deserves to be in the close-up: 0 for a hole, 1 where all the renditions agree,
// and thousands for a difference that shows.
std::int64_t interest_at(std::span<const Raster<Rgba8>> renditions, int x, int y) {
  const Rgba8 first = renditions[0].at(x, y);
  if (first.a == 0) return 0;
  double sum = 0;
  for (const Raster<Rgba8>& rendition : renditions) {
    if (rendition.at(x, y) == first || rendition.at(x, y).a == 0) continue;
    const Cielab p = to_cielab(first.rgb()), q = to_cielab(rendition.at(x, y).rgb());
    sum += std::sqrt((p.l - q.l) * (p.l - q.l) + (p.a - q.a) * (p.a - q.a) +
                     (p.b - q.b) * (p.b - q.b));
  }
  return 1 + static_cast<std::int64_t>(sum * 1e4);
}

// The window of at most `size` in which `renditions` differ most from each other, in CIELAB. Ties
// go to the window with the most solid pixels. Requires pictures of one size.
Rect where_they_differ_most(std::span<const Raster<Rgba8>> renditions, Size size) {
  const Size whole = renditions[0].size();
  const int width = std::clamp(size.width, 1, whole.width),
            height = std::clamp(size.height, 1, whole.height);

  // Each cell sums the pixels above it and to its left.
  Raster<std::int64_t> sums({whole.width + 1, whole.height + 1});
  for (int y = 0; y < whole.height; ++y) {
    for (int x = 0; x < whole.width; ++x)
      sums.at(x + 1, y + 1) =
          interest_at(renditions, x, y) + sums.at(x, y + 1) + sums.at(x + 1, y) - sums.at(x, y);
  }

  Rect best{0, 0, width, height};
  std::int64_t most = -1;
  for (int y = 0; y + height <= whole.height; ++y) {
    for (int x = 0; x + width <= whole.width; ++x) {
      const std::int64_t sum = sums.at(x + width, y + height) - sums.at(x, y + height) -
                               sums.at(x + width, y) + sums.at(x, y);
      if (sum <= most) continue;
      most = sum;
      best = {x, y, width, height};
    }
  }
  return best;
}

constexpr int kGap = 6;
constexpr int kLetterWidth = 2 * kCharacter.width;
constexpr int kLineHeight = 2 * kCharacter.height + 2;
constexpr int kFiguresWidth = 27 * kLetterWidth;  // The width of the line of figures under a cell.
constexpr Srgb8 kGoldInk = rgb(0xffc857);

// A picture or a colormap in true colour, and then as each variant shows it.
using Cells = std::vector<Raster<Rgba8>>;

// The positions of the variants, with the classic one first.
std::vector<std::size_t> order_of(const Comparison& comparison) {
  std::vector<std::size_t> order(comparison.variants.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_partition(order.begin(), order.end(),
                        [&](std::size_t i) { return comparison.variants[i].name == "classic"; });
  return order;
}

// Where a cell puts the whole picture and the close-up.
struct CellLayout {
  Rect area;   // What is shown of the picture.
  Size whole;  // The size at which `area` is drawn.
  Rect close;  // Where the close-up lies in the cell.
  int close_zoom;

  Size size() const { return {close.right(), close.bottom()}; }
};

// A narrow picture has its close-up beside it, and a wide one below it.
CellLayout lay_out(const ComparedPicture& picture, std::optional<int> zoom) {
  constexpr Size kLargestEnlarged{640, 480};
  constexpr int kTallest = 280, kLeastCloseUpHeight = 144;
  Rect area = trimmed_area(picture.results[0]);
  if (zoom) {
    const int width = std::min(area.width, kLargestEnlarged.width),
              height = std::min(area.height, kLargestEnlarged.height);
    area = {area.x + (area.width - width) / 2, area.y + (area.height - height) / 2, width, height};
  }
  const double fit = std::min(1.0 * kFiguresWidth / area.width, 1.0 * kTallest / area.height);
  const int narrow = std::min(kFiguresWidth / 2 / area.width, kTallest / area.height);
  const double scale = zoom ? *zoom : narrow >= 2 ? narrow : fit >= 1 ? std::floor(fit) : fit;
  const Size whole{std::max(1, static_cast<int>(area.width * scale)),
                   std::max(1, static_cast<int>(area.height * scale))};
  const Rect close =
      whole.width <= kFiguresWidth * 3 / 5
          ? Rect{whole.width + 2, 0, kFiguresWidth - whole.width - 2,
                 std::max(whole.height, kLeastCloseUpHeight)}
          : Rect{0, whole.height + 2, std::max(kFiguresWidth, whole.width), kLeastCloseUpHeight};
  return {area, whole, close, std::max(4, static_cast<int>(3 * scale))};
}

void draw_frame(RgbaImage& sheet, Rect area) {
  fill(sheet, {area.x, area.y, area.width, 1}, kGoldInk);
  fill(sheet, {area.x, area.bottom() - 1, area.width, 1}, kGoldInk);
  fill(sheet, {area.x, area.y, 1, area.height}, kGoldInk);
  fill(sheet, {area.right() - 1, area.y, 1, area.height}, kGoldInk);
}

// Draws the cells `step` apart, and marks on the source where the close-ups are from.
void draw_cells(RgbaImage& sheet, Point corner, Point step, const Cells& cells,
                const CellLayout& layout) {
  const Size size = cells[0].size();
  const int zoom = layout.close_zoom;
  const Rect window = where_they_differ_most(
      std::span(cells).subspan(1),
      {(layout.close.width + zoom - 1) / zoom, (layout.close.height + zoom - 1) / zoom});
  for (const Raster<Rgba8>& cell : cells) {
    const bool is_shrunk = layout.whole.width < size.width || layout.whole.height < size.height;
    if (is_shrunk) {
      draw_enlarged(sheet, corner, resize(RgbaImage(cell), layout.whole), 1);
    } else {
      draw_enlarged(sheet, corner, cell, layout.whole.width / size.width);
    }
    RgbaImage close = blank_sheet(layout.close.size());
    draw_enlarged(close, {}, crop(cell, window), zoom);
    paste(close, sheet, corner + layout.close.corner());
    if (&cell == cells.data()) {
      const auto across = [&](int x) { return x * layout.whole.width / size.width; };
      const auto down = [&](int y) { return y * layout.whole.height / size.height; };
      draw_frame(sheet, {corner.x + across(window.x), corner.y + down(window.y),
                         across(window.width) + 1, down(window.height) + 1});
    }
    corner = corner + step;
  }
}

Cells lit_cells(const Comparison& comparison, const ComparedPicture& picture, Rect area, int row) {
  const double darkness = darkness_at(row, comparison.shades(), comparison.lighting);
  const IndexSet fullbrights = comparison.variants[0].palette.glowing();
  Cells cells = {generate(area.size(), [&](int x, int y) {
    const Rgba8 pixel = picture.source.at(area.x + x, area.y + y);
    if (fullbrights.contains(picture.results[0].at(area.x + x, area.y + y))) return pixel;
    return with_alpha(to_srgb8(true_shade(pixel.rgb(), darkness, comparison.lighting)), pixel.a);
  })};
  for (const std::size_t i : order_of(comparison)) {
    const Rendition result{picture.results[i], comparison.variants[i].palette,
                           comparison.variants[i].shades};
    cells.push_back(generate(area.size(), [&](int x, int y) {
      return result.image.is_hole(area.x + x, area.y + y)
                 ? Rgba8{}
                 : with_alpha(result.color(area.x + x, area.y + y, row));
    }));
  }
  return cells;
}

// Writes one figure for each variant, `step` apart. The lowest is in gold, unless all read the
// same.
void draw_figure(RgbaImage& sheet, Point corner, Point step, const Comparison& comparison,
                 const std::function<double(std::size_t)>& value_of,
                 const std::function<std::string(double)>& spell) {
  std::vector<double> values;
  for (const std::size_t i : order_of(comparison)) values.push_back(value_of(i));
  const std::string best = spell(std::ranges::min(values)), worst = spell(std::ranges::max(values));
  for (const double value : values) {
    draw_text(sheet, corner, spell(value),
              spell(value) == best && best != worst ? kGoldInk : kFaintInk);
    corner = corner + step;
  }
}

void draw_figures(RgbaImage& sheet, Point corner, Point step, const Comparison& comparison,
                  const Figures& figures, std::size_t light) {
  const auto draw = [&](int letters, double (ImageQuality::*figure)() const,
                        const std::function<std::string(double)>& spell) {
    draw_figure(
        sheet, corner + Point{letters * kLetterWidth, 0}, step, comparison,
        [&](std::size_t i) { return (figures[i][light].*figure)(); }, spell);
  };
  const auto error = [](double value) {
    return fmt::format("{:.{}f}", value, value < 9.995 ? 2 : 1);
  };
  draw(0, &ImageQuality::mean_de2000, [&](double value) { return "ΔE " + error(value); });
  draw(8, &ImageQuality::blurred_de2000, [&](double value) { return "blur " + error(value); });
  draw(18, &ImageQuality::lost_edges_percent,
       [](double value) { return fmt::format("lost {:.0f}%", value); });
}

// Names the variant with the lowest `error_of`, as "Oklab (ΔE 1.90, classic 2.31)".
std::string name_closest(const Comparison& comparison, const Figures& total,
                         double (*error_of)(const std::vector<ImageQuality>&)) {
  const auto error = [&](std::size_t i) { return error_of(total[i]); };
  const std::vector<std::size_t> order = order_of(comparison);
  const std::size_t best = std::ranges::min(order, {}, error);
  return fmt::format("{} (ΔE {:.2f}{})", comparison.variants[best].label, error(best),
                     best == order[0] ? "" : fmt::format(", classic {:.2f}", error(order[0])));
}

// Draws a line for each material. Under each variant it says what share of the material's pixels
// stay in one ramp.
void draw_materials(RgbaImage& sheet, Point& corner, Point step, const Comparison& comparison) {
  for (const auto& [name, use] : comparison.variants[0].materials) {
    draw_text(sheet, corner, printable(name).substr(0, kFiguresWidth / kLetterWidth), kInk);
    Point at = corner;
    for (const std::size_t i : order_of(comparison)) {
      at = at + step;
      const MaterialUses& uses = comparison.variants[i].materials;
      if (!uses.contains(name)) continue;
      const double share = uses.at(name).one_ramp_percent();
      draw_text(
          sheet, at,
          fmt::format("{:3.0f}% of it in {:.12}", std::floor(share), uses.at(name).ramps()[0]),
          share == 100 ? kGoldInk : kFaintInk);
    }
    corner.y += kLineHeight;
  }
}

RgbaImage begin_sheet(Size size) {
  in_context(Message::format("the sheet would be too large; lower {}", Flag("--zoom")),
             [&] { check_picture_size(size.width, size.height); });
  return blank_sheet(size);
}

}  // namespace

std::string verdict_of(const Comparison& comparison, const Figures& total) {
  return fmt::format("Over the pictures, closest at full light: {}. In shadow: {}.",
                     name_closest(comparison, total, error_in_light),
                     name_closest(comparison, total, error_in_shadow));
}

RgbaImage draw_picture_sheet(const Comparison& comparison,
                             std::span<const ComparedPicture> pictures, const Figures& total,
                             std::optional<int> zoom) {
  // A sheet of several pictures shows only full light and half light, to stay short.
  const std::size_t lights = comparison.lights.size(), stride = pictures.size() == 1 ? 1 : 2;
  constexpr int kTop = 2 * kGap + 3 * kLineHeight, kBottom = 2 * kLineHeight + kGap;
  std::vector<CellLayout> layouts;
  Point step{kFiguresWidth + kGap, 0};
  int height =
      kTop + kBottom + kLineHeight * static_cast<int>(comparison.variants[0].materials.size());
  for (const ComparedPicture& picture : pictures) {
    const CellLayout layout = lay_out(picture, zoom);
    const int block =
        static_cast<int>(lights / stride) * (layout.size().height + kLineHeight + kGap);
    if (!layouts.empty() && height + block > kMaxSide) break;
    step.x = std::max(step.x, layout.size().width + kGap);
    height += block;
    layouts.push_back(layout);
  }
  RgbaImage sheet =
      begin_sheet({kGap + static_cast<int>(1 + comparison.variants.size()) * step.x, height});

  draw_text(sheet, {kGap, kGap}, verdict_of(comparison, total), kGoldInk);
  Point heading{kGap, 2 * kGap + kLineHeight};
  const auto draw_heading = [&](std::string_view label, std::string_view about) {
    fill(sheet, {heading.x - kGap, heading.y, sheet.width, 2 * kLineHeight},
         kPaper);  // Paints over the end of the heading to the left, if that is too long.
    draw_text(sheet, heading, label, kInk);
    draw_text(sheet, heading + Point{0, kLineHeight}, about, kFaintInk);
    heading = heading + step;
  };
  draw_heading("Source", "in true colour");
  for (const std::size_t i : order_of(comparison))
    draw_heading(comparison.variants[i].label, comparison.variants[i].about);

  Point corner{kGap, kTop};
  for (std::size_t i = 0; i < layouts.size(); ++i) {
    const Figures figures = measure(comparison, pictures[i]);
    for (std::size_t light = 0; light < lights; light += stride) {
      const int row = comparison.lights[light];
      draw_cells(sheet, corner, step, lit_cells(comparison, pictures[i], layouts[i].area, row),
                 layouts[i]);
      corner.y += layouts[i].size().height + 3;
      const std::string& name = pictures[i].name;
      draw_text(sheet, corner,
                light == 0
                    ? name.substr(name.size() -
                                  std::min<std::size_t>(name.size(), kFiguresWidth / kLetterWidth))
                    : fmt::format("shade {} of {}", row, comparison.shades()),
                kInk);
      draw_figures(sheet, corner + step, step, comparison, figures, light);
      corner.y += kLineHeight + kGap - 3;
    }
  }
  draw_materials(sheet, corner, step, comparison);
  draw_text(sheet, corner,
            "ΔE: mean CIEDE2000 from the light aimed at. Blur: the same, from afar. Lost: edges "
            "shown flat or reversed. Gold is best.",
            kFaintInk);
  draw_text(sheet, corner + Point{0, kLineHeight},
            "Close-ups show where the ways differ most. palkiln compare, " + comparison.title + ".",
            kFaintInk);
  return sheet;
}

RgbaImage draw_colormap_sheet(const Comparison& comparison, std::optional<int> zoom) {
  const Size size{kPaletteSize, comparison.shades()};
  const auto draw_colormap = [&](const Palette& palette, const auto& color_at) {
    const IndexSet visible = palette.visible();
    return generate(size, [&](int index, int row) {
      return visible.contains(index) ? with_alpha(to_srgb8(color_at(index, row))) : Rgba8{};
    });
  };
  const Palette& first = comparison.variants[0].palette;
  Cells cells = {draw_colormap(first, [&](int index, int row) {
    return true_shade(first[index], darkness_at(row, size.height, comparison.lighting),
                      comparison.lighting);
  })};
  std::vector<std::string> headings = {"True colour, for " + comparison.title};
  for (const std::size_t i : order_of(comparison)) {
    const Variant& variant = comparison.variants[i];
    cells.push_back(draw_colormap(variant.palette, [&](int index, int row) {
      return variant.shades.shown(variant.palette, index, row);
    }));
    headings.push_back(variant.label + ": " + variant.about);
  }

  const int scale = zoom.value_or(4);
  const Size whole{size.width * scale, size.height * scale};
  const CellLayout layout{
      {}, whole, {whole.width + kGap, 0, kFiguresWidth, whole.height}, 4 * scale};
  const Point step{0, whole.height + 2 * kLineHeight + 2 * kGap};
  constexpr int kNarrowest = 104 * kLetterWidth;  // The width of the line of figures.
  RgbaImage sheet = begin_sheet({2 * kGap + std::max(layout.size().width, kNarrowest),
                                 2 * kGap + static_cast<int>(cells.size()) * step.y});
  for (int i = 0; i < std::ssize(headings); ++i)
    draw_text(sheet, {kGap, kGap + i * step.y}, headings[i], kInk);
  draw_cells(sheet, {kGap, kGap + kLineHeight}, step, cells, layout);

  Point corner{kGap, kGap + kLineHeight + whole.height + 3};
  draw_text(sheet, corner,
            "Close-ups show where the tables differ most. Gold is best. A hue shift leaves true "
            "colour on purpose.",
            kFaintInk);
  const auto draw = [&](auto ColormapQuality::*figure, fmt::format_string<double> words) {
    draw_figure(
        sheet, corner + step, step, comparison,
        [&](std::size_t i) { return comparison.variants[i].quality.*figure; },
        [&](double value) { return fmt::format(words, +value); });
    corner.x += kNarrowest / 6;
  };
  draw(&ColormapQuality::mean_de2000, "ΔE {:.2f}");
  draw(&ColormapQuality::lost_edges_percent, "{:.0f}% edges lost");
  draw(&ColormapQuality::turned_grey, "{} turned grey");
  draw(&ColormapQuality::wrong_hue, "{} wrong hue");
  draw(&ColormapQuality::glowing, "{} glowing");
  draw(&ColormapQuality::brighter_steps, "{} brighter");
  return sheet;
}

}  // namespace palkiln
