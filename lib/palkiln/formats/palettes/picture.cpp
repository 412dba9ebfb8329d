// A picture as a palette: its own palette if it is indexed, and otherwise its pixels' colours.

#include <map>
#include <numeric>

#include "palkiln/base/lists.h"
#include "palkiln/formats/aseprite/aseprite_file.h"
#include "palkiln/formats/palettes/codecs.h"
#include "palkiln/formats/picture_formats.h"
#include "palkiln/formats/png/png.h"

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

// Among swatches of one size, a colour with twice the area stood in two entries.
std::size_t count_swatches(const RgbaImage& image) {
  std::map<Srgb8, std::size_t> areas;
  for (const Rgba8 pixel : image.pixels) {
    if (pixel.a != 0) ++areas[pixel.rgb()];
  }
  std::size_t total = 0, unit = 0;
  for (const auto& [color, area] : areas) {
    total += area;
    unit = std::gcd(unit, area);
  }
  return total / std::max<std::size_t>(unit, 1);
}

PaletteFile read_swatches(const RgbaImage& image) {
  if (image.size() == Size{kPaletteSize, 1} && count_swatches(image) == kPaletteSize)
    return from_color_table(image.pixels);
  PaletteFile file{distinct_colors(image)};
  if (file.colors.size() > kPaletteSize) return file;
  if (const std::size_t count = count_swatches(image);
      count > file.colors.size() && count <= kPaletteSize) {
    file.warnings.push_back(
        {Warning::Kind::kLeftOut,
         fmt::format("its {} swatches have {} distinct colours, and a repeat gets no entry, so "
                     "later indices move; an indexed PNG keeps them all",
                     count, file.colors.size())});
  }
  return file;
}

}  // namespace

bool is_palette_picture(ByteView bytes) { return !recognize_picture(bytes, {}).empty(); }

PaletteFile decode_palette_picture(ByteView bytes, const PaletteReadOptions& options) {
  const Picture picture = decode_picture(bytes, {.path = options.path});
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
  PaletteFile file = from_color_table(sprite.palettes[0]);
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
