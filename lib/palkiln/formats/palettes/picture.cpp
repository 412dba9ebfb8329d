// A picture as a palette: its own palette if it is indexed, and otherwise its pixels' colours.

#include <cmath>
#include <map>
#include <numeric>

#include "palkiln/base/lists.h"
#include "palkiln/formats/aseprite/aseprite_file.h"
#include "palkiln/formats/palettes/codecs.h"
#include "palkiln/formats/picture_formats.h"
#include "palkiln/formats/png/png.h"
#include "palkiln/image/raster_ops.h"

namespace palkiln {
namespace {

std::vector<Srgb8> distinct_colors(const RgbaImage& image) {
  std::vector<bool> seen(1 << 24);
  std::vector<Srgb8> colors;
  for (const Rgba8 pixel : image.pixels) {
    if (pixel.a == 0 || seen[to_number(pixel.rgb())]) continue;
    seen[to_number(pixel.rgb())] = true;
    colors.push_back(pixel.rgb());
  }
  return colors;
}

// A run of equal columns in a picture.
struct Stripe {
  int first = 0, width = 0;
  std::optional<Rgba8> color;  // Set if the stripe is all one colour.
};

std::vector<Stripe> find_stripes(const Raster<Rgba8>& image) {
  const Raster<Rgba8> columns = transpose(image);
  std::vector<Stripe> stripes;
  for (int x = 0; x < image.width; ++x) {
    const std::span<const Rgba8> column = columns.row(x);
    if (x == 0 || !std::ranges::equal(column, columns.row(x - 1))) {
      const bool is_plain = std::ranges::count(column, column[0]) == image.height;
      stripes.push_back({x, 0, is_plain ? std::optional(column[0]) : std::nullopt});
    }
    ++stripes.back().width;
  }
  return stripes;
}

// Lines between swatches are every other stripe, of one colour, and thinner than the swatches.
void drop_lines(std::vector<Stripe>& stripes) {
  for (const std::size_t first : {0, 1}) {
    std::vector<Stripe> lines, swatches;
    for (std::size_t i = 0; i < stripes.size(); ++i)
      (i % 2 == first ? lines : swatches).push_back(stripes[i]);
    const auto is_line = [&](const Stripe& line) {
      return line.color && line.color == lines[0].color &&
             line.width < std::ranges::min(swatches, {}, &Stripe::width).width;
    };
    if (stripes.size() < 3 || !std::ranges::all_of(lines, is_line)) continue;
    stripes = swatches;
    return;
  }
}

// An x within each column of swatches. Empty unless the columns are equally wide, give or take a
// pixel.
std::vector<int> swatch_columns(const Raster<Rgba8>& image) {
  std::vector<Stripe> stripes = find_stripes(image);
  if (stripes.size() > 2 * kPaletteSize + 1) return {};
  drop_lines(stripes);
  const int least = std::ranges::min(stripes, {}, &Stripe::width).width;
  double widths = 0, singles = 0;
  for (const Stripe& stripe : stripes) {
    if (stripe.width > least + (least > 1 ? 1 : 0)) continue;
    widths += stripe.width;
    ++singles;
  }
  std::vector<int> columns;
  for (const Stripe& stripe : stripes) {
    const long count = std::lround(stripe.width * singles / widths);
    if (std::abs(stripe.width - static_cast<double>(count) * widths / singles) >
        1 + 0.02 * stripe.width)
      return {};
    columns.insert(columns.end(), count, stripe.first);
  }
  return columns;
}

// A grid of swatches is read by position, so that equal swatches keep their indices. Any other
// picture gives its distinct colours.
PaletteFile read_swatches(const RgbaImage& image) {
  const std::vector<Srgb8> distinct = distinct_colors(image);
  const std::vector<int> columns = swatch_columns(image), rows = swatch_columns(transpose(image));
  if (columns.size() * rows.size() > std::size_t{2} * kPaletteSize) return {distinct};

  std::vector<Rgba8> cells;
  for (const int y : rows) {
    for (const int x : columns) cells.push_back(image.at(x, y));
  }
  // One clear swatch is the key, unless it only fills up the last row.
  if (std::ranges::count(cells, 0, &Rgba8::a) != 1 || cells.size() != kPaletteSize) {
    while (!cells.empty() && cells.back().a == 0) cells.pop_back();
  }
  if (std::ranges::count(cells, 0, &Rgba8::a) > 1)
    std::erase_if(cells, [](Rgba8 cell) { return cell.a == 0; });
  std::size_t used = cells.size();
  while (used > 1 && cells[used - 1] == cells[used - 2]) --used;
  // In a small sprite most pixels repeat others.
  const bool is_grid = !cells.empty() && cells.size() <= kPaletteSize &&
                       (2 * distinct.size() >= used || image.size() == Size{kPaletteSize, 1});
  return is_grid ? from_color_table(cells) : PaletteFile{distinct};
}

}  // namespace

bool is_palette_picture(ByteView bytes) { return !recognize_picture(bytes, {}).empty(); }

PaletteFile decode_palette_picture(ByteView bytes, const PaletteReadOptions& options) {
  const Picture picture = decode_picture(bytes, as_stored({}, options.path));
  const IndexedPicture* indexed = picture.indexed();
  PaletteFile file = indexed != nullptr ? from_color_table(indexed->colors)
                                        : read_swatches(std::get<RgbaImage>(picture.content));
  append(file.warnings, picture.warnings);
  file.format = recognize_picture(bytes, {.path = options.path});
  return file;
}

// A sprite has a palette even if its pixels are true colour.
PaletteFile decode_aseprite_palette(ByteView bytes, const PaletteReadOptions& /*options*/) {
  const AsepriteFile sprite = parse_aseprite(bytes, 1);
  PaletteFile file = from_color_table(sprite.palette_of(0));
  if (sprite.depth == 8 && sprite.transparent != 0)
    file.marked_transparent = sprite.transparent;  // 0 is only the default.
  return file;
}

Bytes encode_palette_png(const Palette& palette) {
  const int width = palette.size() % 16 == 0 ? 16 : palette.size();
  IndexedImage swatches(Size{width, palette.size() / width});
  std::iota(swatches.pixels.begin(), swatches.pixels.end(), 0);
  if (palette.transparent < palette.size()) swatches.transparent = palette.transparent;
  return encode_png(swatches, palette);
}

// Always 256 wide and opaque, so that a shader can look up an index and no importer alters a
// colour.
Bytes encode_palette_row(const Palette& palette) {
  RgbaImage row(Size{kPaletteSize, 1});
  row.pixels = colors_of(palette);
  return encode_png(row);
}

}  // namespace palkiln
