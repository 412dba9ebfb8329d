#include <array>
#include <cmath>

#include "palkiln/colormap/shade_target.h"
#include "palkiln/options/spellings.h"
#include "palkiln/quantize/quantizer.h"
#include "support/expect.h"
#include "support/samples.h"

namespace palkiln {
namespace {

TEST(Colormap, AimsAtTheUnroundedFade) {
  const Palette greys{.colors = {kBlack, rgb(0x323232), rgb(0x333333), rgb(0xc9c9c9), rgb(0x646464),
                                 rgb(0x969696)}};
  const Colormap table = make_colormap(greys, classic_options({.shades = 4}));
  // 201 becomes 150.75, 100.5 and 50.25.
  EXPECT_EQ((Bytes{table.at(3, 0), table.at(3, 1), table.at(3, 2), table.at(3, 3)}),
            (Bytes{3, 5, 4, 1}));
}

TEST(Colormap, KeepsReservedEntriesOutOfTheShades) {
  Palette palette = awkward_palette();
  palette.fullbright = IndexSet::range(50, 60);
  for (const auto& solver : kSolverNames) {
    const Colormap table = make_colormap(palette, {.solver = solver.value});
    for (int index = 0; index < kPaletteSize; ++index) {
      EXPECT_EQ(table.at(index, 0), index);
      const bool is_shaded = (palette.visible() - palette.fullbright).contains(index);
      for (int row = 1; row < table.height; ++row) {
        ASSERT_TRUE(is_shaded ? palette.usable().contains(table.at(index, row))
                              : table.at(index, row) == index);
      }
    }
  }
}

// The sums are those that x86-64 gives, so that another processor has something to differ from.
TEST(Colormap, IsTheSameOnEveryMachineAndSoAreTheDithers) {
  const auto sum_of = [](const Bytes& bytes) {
    std::uint32_t sum = 0;
    for (const std::uint8_t byte : bytes) sum = sum * 31 + byte;
    return sum;
  };
  EXPECT_EQ(sum_of(make_colormap(desert()).pixels), 818155645U);
  EXPECT_EQ(sum_of(make_colormap(desert(), {.phases = 2}).pixels), 4279643396U);
  EXPECT_EQ(
      sum_of(Quantizer(desert(), {.dither = Dither::kPattern}).quantize(noise({64, 64})).pixels),
      1645708280U);
  EXPECT_EQ(
      sum_of(Quantizer(desert(), {.dither = Dither::kDiffusion}).quantize(noise({64, 64})).pixels),
      716241852U);
}

TEST(HueShift, IsContinuousAndNeverOvershoots) {
  const auto gap = [](double a, double b) { return std::abs(std::remainder(a - b, 360)); };
  for (const double degrees : {10.0, 90.0, 180.0}) {
    double last = hue(shift_hue(from_polar(0.5, 0.2, -0.1), 45, degrees));
    for (int tenth = 0; tenth < 3600; ++tenth) {
      const double from = tenth / 10.0;
      const double to = hue(shift_hue(from_polar(0.5, 0.2, from), 45, degrees));
      ASSERT_LE(gap(from, to), degrees + 1e-6);
      ASSERT_NEAR(gap(from, to) + gap(to, 45), gap(from, 45), 1e-6);
      ASSERT_LT(gap(last, to), 1);
      last = to;
    }
  }
}

TEST(HueShift, WarmsGreysUnlessItIsOff) {
  const Srgb warm = shade_target(rgb(0x808080), 0.5, {});
  EXPECT_GT(warm.r, warm.b + 1);
  const Srgb plain = shade_target(rgb(0x808080), 0.5, {.hue_shift = 0});
  EXPECT_THAT((std::array{plain.r, plain.g, plain.b}), testing::Each(64));
}

}  // namespace
}  // namespace palkiln
