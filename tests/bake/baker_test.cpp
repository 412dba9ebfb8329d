#include "palkiln/bake/baker.h"

#include "palkiln/formats/picture_formats.h"
#include "palkiln/formats/pictures/tex.h"
#include "support/expect.h"
#include "support/samples.h"

namespace palkiln {
namespace {

using testing::ElementsAre;

constexpr Srgb8 kRed = rgb(0xff0000);
constexpr Srgb8 kGreen = rgb(0x00ff00);
const Palette kPalette{.colors = {kBlack, kWhite, kKeyPink, kWhite, kRed, kGreen, rgb(0xbcbcbc)},
                       .transparent = 2};

// A picture from rows of letters: r, g, w and k are colours, and a dot is a hole.
RgbaImage drawn(const std::vector<std::string>& rows) {
  RgbaImage image(Size{static_cast<int>(rows[0].size()), static_cast<int>(rows.size())});
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      const char c = rows[y][x];
      image.at(x, y) = with_alpha(c == 'r'   ? kRed
                                  : c == 'g' ? kGreen
                                  : c == 'w' ? kWhite
                                             : kBlack,
                                  c == '.' ? 0 : 255);
    }
  }
  return image;
}

// Rows of digits for the indices, with a dot for each hole.
std::vector<std::string> rows_of(const IndexedImage& image) {
  std::vector<std::string> rows(image.height);
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x)
      rows[y] += image.is_hole(x, y) ? '.' : static_cast<char>('0' + image.at(x, y));
  }
  return rows;
}

IndexedImage baked(Picture picture, const ConvertOptions& options = {}) {
  return Baker(kPalette, options).bake(std::move(picture)).texture.image();
}

TEST(Baker, KeepsAnIndexWhoseColorIsThePalettes) {
  const std::vector<Rgba8> colors = {
      with_alpha(kWhite), with_alpha(kWhite), {}, with_alpha(kWhite)};
  EXPECT_THAT(rows_of(baked({with_color_table(indexed({4, 1}, {0, 1, 2, 3}), colors)})),
              ElementsAre("11.3"));
}

TEST(Baker, AColorKeyMakesHolesWhateverTheThresholdAndScale) {
  for (const int threshold : {0, 1, 128, 255}) {
    const ConvertOptions options{.color_key = kGreen, .scale = 2.0, .alpha_threshold = threshold};
    const IndexedImage image = baked({drawn({"ggrr"})}, options);
    EXPECT_TRUE(image.is_hole(0, 0)) << threshold;
    EXPECT_FALSE(image.is_hole(7, 1)) << threshold;
  }
}

TEST(Baker, AThresholdOfZeroIgnoresAlphaEvenBesideAColorKey) {
  EXPECT_THAT(rows_of(baked({drawn({"g.r"})}, {.color_key = kGreen, .alpha_threshold = 0})),
              ElementsAre(".04"));
}

TEST(Baker, ScalesInLinearLight) {
  EXPECT_THAT(rows_of(baked({drawn({"wk", "kw"})}, {.scale = 0.5})), ElementsAre("6"));
}

TEST(Baker, OutlinesAndThenTrimsAndTheOriginFollows) {
  const IndexedImage image = baked({drawn({".....", ".....", "..r..", ".....", "....."})},
                                   {.origin = Anchor::kBottomCenter, .outline = 1, .trim = true});
  EXPECT_THAT(rows_of(image), ElementsAre(".1.", "141", ".1."));
  EXPECT_EQ(image.origin, (Point{1, 4}));
}

TEST(Baker, OnePreparedPictureServesEveryMetricAndDither) {
  const Baker euclidean(desert(), {.scale = 0.5, .metric = Metric::kEuclidean});
  const Baker dithering(desert(), {.scale = 0.5, .dither = Dither::kPattern});
  const Prepared prepared = euclidean.prepare({noise({16, 16})});
  EXPECT_EQ(dithering.match(prepared).texture, dithering.bake({noise({16, 16})}).texture);
  EXPECT_NE(dithering.match(prepared).texture, euclidean.match(prepared).texture);
}

TEST(Baker, BareIndicesHaveHolesAtThePalettesKey) {
  const Picture picture =
      decode_picture(Bytes{0, 2, 4, 1}, {{.format = "raw", .size = Size{2, 2}}});
  EXPECT_THAT(rows_of(baked(picture)), ElementsAre("0.", "41"));
}

// Black and white average to the last entry, which is also the highest that the full size leaves
// free.
TEST(Keys, ABorrowedKeyIsFreeAtEveryLevel) {
  Palette palette{.colors = std::vector(256, kRed)};
  palette.colors[0] = kBlack;
  palette.colors[1] = kWhite;
  palette.colors[255] = rgb(0xbcbcbc);
  IndexedImage patch = indexed({4, 2}, {0, 1, 0, 0, 1, 0, 0, 0});
  for (const Point at : {Point{2, 0}, Point{3, 0}, Point{2, 1}, Point{3, 1}})
    patch.make_hole(at.x, at.y);

  Baked result = Baker(palette, {.mips = 2}).bake({IndexedPicture{Texture(patch)}});
  const Bytes tex = encode_picture(picture_format_named("tex"), result.texture, palette, result.key,
                                   {}, result.warnings);
  EXPECT_EQ(tex[6], 254);
  EXPECT_THAT(Bytes(tex.end() - 2, tex.end()), ElementsAre(255, 254));
}

}  // namespace
}  // namespace palkiln
