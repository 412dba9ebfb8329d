#include "palkiln/quantize/quantizer.h"

#include "palkiln/image/raster_ops.h"
#include "palkiln/values.h"
#include "support/expect.h"
#include "support/samples.h"

namespace palkiln {
namespace {

const Palette kPalette{.colors = {kBlack, kWhite, kKeyPink, kWhite, rgb(0xc000c0)},
                       .transparent = 2};

RgbaImage row_of(std::vector<Rgba8> pixels) {
  RgbaImage image(Size{static_cast<int>(pixels.size()), 1});
  image.pixels = std::move(pixels);
  return image;
}

TEST(Quantizer, AlphaBelowTheThresholdIsAHole) {
  const RgbaImage image = row_of({with_alpha(kWhite, 127), with_alpha(kWhite, 128)});
  const IndexedImage result = Quantizer(kPalette).quantize(image);
  EXPECT_EQ(result.pixels, (Bytes{0, 1}));
  EXPECT_EQ(result.holes.pixels, (Bytes{1, 0}));
  EXPECT_FALSE(has_holes(Quantizer(kPalette).quantize(image, {.alpha_threshold = 0})));
}

TEST(Quantizer, PinkIsAHoleOnlyWhereThereIsNoAlpha) {
  const RgbaImage image(Size{37, 1}, with_alpha(kKeyPink));  // Wide enough for vectors and a tail.
  on_every_target([&] {
    const Quantizer quantizer(kPalette);
    EXPECT_EQ(quantizer.quantize(image, keying_for(kPalette, 128, true)).pixels, Bytes(37, 4));
    EXPECT_EQ(quantizer.quantize(image, keying_for(kPalette, 128, false)).holes.pixels,
              Bytes(37, 1));
  });
}

TEST(Quantizer, DiffusesALargePictureAlikeOnEveryTarget) {
  RgbaImage image = noise({67, 653});
  for (std::size_t i = 0; i < image.pixels.size(); ++i) image.pixels[i].a = i % 11 == 0 ? 0 : 255;
  for (const bool wrap : {false, true}) {
    const QuantizeOptions options{.dither = Dither::kDiffusion, .wrap = wrap};
    const IndexedImage expected = Quantizer(desert(), options).quantize(image);
    EXPECT_NE(expected.pixels, Quantizer(desert()).quantize(image).pixels);
    EXPECT_EQ(expected.holes, Quantizer(desert()).quantize(image).holes);
    on_every_target(
        [&] { EXPECT_EQ(Quantizer(desert(), options).quantize(image).pixels, expected.pixels); });
  }
}

TEST(Quantizer, WithoutAKeyHolesAreKeptApart) {
  const IndexedImage result =
      Quantizer({.colors = {kBlack, kWhite}}).quantize(row_of({{}, with_alpha(kBlack)}));
  EXPECT_TRUE(result.is_hole(0, 0));
  EXPECT_FALSE(result.is_hole(1, 0));
}

TEST(Quantizer, ALargeStreamGivesWhatItsPictureGives) {
  const RgbaImage strip = noise({4099, 7});
  RgbaImage image(Size{strip.width, 1031});
  for (int y = 0; y < image.height; y += strip.height) paste<Rgba8>(strip, image, {0, y});
  const RowStream rows{.size = image.size(), .send_rows = [&](const RowSink& sink) {
                         for (int y = 0; y < image.height; ++y) sink(y, image.row(y));
                       }};
  const Quantizer quantizer(desert());
  EXPECT_TRUE(quantizer.quantize(rows) == quantizer.quantize(image));
}

TEST(Quantizer, NeedsAnEntryToChoose) {
  EXPECT_THROW(Quantizer({.colors = {kBlack}, .transparent = 0}), Error);
}

}  // namespace
}  // namespace palkiln
