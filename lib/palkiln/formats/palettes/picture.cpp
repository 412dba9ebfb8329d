// A picture as a palette: its colour table if it has one, and otherwise its colours.

#include <map>
#include <numeric>

#include "palkiln/base/byte_reader.h"
#include "palkiln/base/lists.h"
#include "palkiln/formats/palettes/codecs.h"
#include "palkiln/formats/picture_formats.h"
#include "palkiln/formats/png/png.h"

namespace palkiln {
namespace {

// The table of a GIF's first frame. After "GIF89a" and the size, a flags byte says whether a global
// table follows. Then come extensions ("!") and frames (","), which may have a table of their own.
std::vector<Rgba8> read_gif_table(ByteView bytes) {
  ByteReader in(bytes);
  std::vector<Rgba8> table;
  const auto read_table = [&](int flags) {
    if ((flags & 0x80) == 0) return;

    table = read_opaque_table(in.take(6 << (flags & 7), "colour table"));
  };
  read_table(in.take(13, "GIF header")[10]);
  std::size_t transparent = kPaletteSize;
  while (in.u8("first frame") == '!') {
    const bool is_control = in.u8("extension") == 0xf9;
    for (int size = in.u8("extension"); size != 0; size = in.u8("extension")) {
      const ByteView body = in.take(size, "extension");
      if (is_control && size == 4 && (body[0] & 1) != 0) transparent = body[3];
    }
  }
  read_table(in.take(9, "first frame")[8]);
  if (transparent < table.size()) table[transparent].a = 0;
  return table;
}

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
  PaletteFile file;
  if (has_signature(bytes, "GIF8")) {
    file = from_color_table(read_gif_table(bytes));
  } else {
    const Picture picture = decode_picture(bytes, {.path = options.path});
    const IndexedPicture* indexed = picture.indexed();
    file = indexed != nullptr ? from_color_table(indexed->colors)
                              : read_swatches(std::get<RgbaImage>(picture.content));
    append(file.warnings, picture.warnings);
  }
  file.format = recognize_picture(bytes, {.path = options.path});
  return file;
}

Bytes encode_palette_png(const Palette& palette) {
  const int width = palette.size() % 16 == 0 ? 16 : palette.size();
  IndexedImage swatches(Size{width, palette.size() / width});
  std::iota(swatches.pixels.begin(), swatches.pixels.end(), 0);
  if (palette.transparent < palette.size()) swatches.transparent = palette.transparent;
  return encode_png(swatches, palette);
}

}  // namespace palkiln
