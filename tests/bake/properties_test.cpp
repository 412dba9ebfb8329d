// Properties over generated palettes and pictures. The seed is fixed in tests/CMakeLists.txt.

#include <algorithm>

#include <rapidcheck.h>

#include "palkiln/analysis/colormap_quality.h"
#include "palkiln/bake/baker.h"
#include "palkiln/formats/palettes/palette_file.h"
#include "palkiln/formats/picture_formats.h"
#include "palkiln/formats/pictures/tex.h"
#include "palkiln/formats/png/png.h"
#include "palkiln/image/raster_ops.h"
#include "palkiln/options/spellings.h"
#include "palkiln/quantize/nearest.h"
#include "support/expect.h"
#include "support/samples.h"

namespace palkiln {
namespace {

int any_int(int least, int most) {
  return *rc::gen::resize(100, rc::gen::inRange(least, most + 1));
}

template <class Table>
auto any_of(const Table& table) {
  return table[any_int(0, table.size() - 1)];
}

// Coarse colours make duplicates and ties likely.
Palette any_palette() {
  Palette palette;
  const std::uint32_t mask = any_int(0, 1) == 0 ? 0xffffff : 0xc0c0c0;
  for (const Rgba8 color : noise({any_int(3, 256), 1}, any_int(0, 9999)).pixels)
    palette.colors.push_back(rgb(to_number(color.rgb()) & mask));
  palette.colors[0] = kBlack;
  palette.colors[1] = kWhite;
  palette.transparent = any_int(2, palette.size() - 1);
  palette.excluded = IndexSet::range(any_int(2, 255), any_int(2, 255));
  return palette;
}

IndexedImage any_image(const Palette& palette) {
  const RgbaImage random = noise({any_int(1, 70), any_int(1, 20)}, any_int(0, 9999));
  IndexedImage image(generate(random.size(), [&](int x, int y) -> std::uint8_t {
    return random.at(x / 3 * 3, y).r % palette.size();
  }));
  image.transparent = palette.transparent;
  if (any_int(0, 1) == 1) image.origin = {any_int(-999, 999), any_int(-999, 999)};
  return image;
}

TEST(Property, TexToPngToTexIsTheSameBytes) {
  EXPECT_TRUE(rc::check([] {
    const Palette palette = any_palette();
    const Bytes tex = encode_tex(Texture(any_image(palette)), palette);
    const Baker baker(palette, {});
    const auto convert = [&](ByteView bytes, std::string_view format) {
      Baked baked = baker.bake(decode_picture(bytes));
      Bytes file = encode_picture(picture_format_named(format), baked.texture, palette, baked.key,
                                  {}, baked.warnings);
      RC_ASSERT(baked.warnings.empty());
      return file;
    };
    RC_ASSERT(convert(convert(tex, "png"), "tex") == tex);
  }));
}

TEST(Property, PalettesReadBackFromEveryLosslessFormat) {
  EXPECT_TRUE(rc::check([] {
    const Palette palette = any_palette();
    for (const char* format : {"act", "jasc", "riff", "gpl", "hex", "paintnet", "png"}) {
      RC_ASSERT(to_bytes(encode_palette({decode_palette(encode_palette(palette, format)).colors},
                                        "hex")) == encode_palette(palette, "hex"));
    }
  }));
}

TEST(Property, TheFastPathEqualsTheScan) {
  EXPECT_TRUE(rc::check([] {
    const Palette palette = any_palette();
    const Metric metric = any_of(kMetricNames).value;
    const RgbaImage image = noise({any_int(1, 300), 1}, any_int(0, 9999));
    const PaletteScan scan(palette, palette.usable(), metric);
    Bytes expected;
    for (const Rgba8 pixel : image.pixels) expected.push_back(scan.nearest(pixel.rgb()));
    RC_ASSERT(Quantizer(palette, {.metric = metric}).quantize(image).pixels == expected);
  }));
}

TEST(Property, ADitherUsesOnlyUsableEntries) {
  EXPECT_TRUE(rc::check([] {
    const Palette palette = any_palette();
    const Quantizer quantizer(palette,
                              {.dither = any_of(kDitherNames).value, .wrap = any_int(0, 1) == 1});
    const IndexedImage result = quantizer.quantize(noise({any_int(1, 20), any_int(1, 20)}));
    RC_ASSERT(std::ranges::all_of(result.pixels,
                                  [&](std::uint8_t i) { return palette.usable().contains(i); }));
  }));
}

TEST(Property, ARampNeverBrightensNorLeavesTheUsableEntries) {
  EXPECT_TRUE(rc::check([] {
    const Palette palette = any_palette();
    const Colormap table = make_colormap(palette, {.shades = any_int(2, 12),
                                                   .metric = any_of(kMetricNames).value,
                                                   .hue_shift = 1.0 * any_int(0, 180)});
    RC_ASSERT(measure_colormap(palette, {table}, {}).brighter_steps == 0);
    RC_ASSERT(find_disagreements(palette, table, kWhite).empty());
  }));
}

}  // namespace
}  // namespace palkiln
