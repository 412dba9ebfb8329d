#include "palkiln/quantize/matcher.h"

#include <algorithm>

#include "palkiln/base/parallel.h"
#include "palkiln/image/raster_ops.h"
#include "palkiln/quantize/cells.h"
#include "support/expect.h"
#include "support/samples.h"

namespace palkiln {
namespace {

class EachMetric : public testing::TestWithParam<Metric> {};
INSTANTIATE_TEST_SUITE_P(Matcher, EachMetric,
                         testing::Values(Metric::kEuclidean, Metric::kOklab, Metric::kOklabTuned),
                         [](const auto& test) { return std::to_string(test.index); });

// Every `step`th of the 2^24 colours, on every target, from several threads at once.
void expect_same_as_scan(const Palette& palette, Metric metric, int step) {
  const int width = 65536 / step;
  const RgbaImage colors(generate(
      {width, 256}, [&](int x, int y) { return with_alpha(rgb((y * width + x) * step)); }));
  const PaletteScan scan(palette, palette.usable(), metric);
  Raster<std::uint8_t> expected(colors.size());
  parallel_rows(width, 256, [&](int y) {
    std::ranges::transform(colors.row(y), expected.row(y).begin(),
                           [&](Rgba8 c) { return scan.nearest(c.rgb()); });
  });

  on_every_target([&] {
    const Matcher matcher(palette, palette.usable(), metric);
    Raster<std::uint8_t> actual(colors.size());
    parallel_rows(width, 256, [&](int y) { matcher.match(colors.row(y), {}, 0, actual.row(y)); });
    EXPECT_TRUE(actual == expected);
  });
}

TEST_P(EachMetric, EqualsTheScanExhaustively) {
  expect_same_as_scan(awkward_palette(), GetParam(), 1);
}

TEST_P(EachMetric, EqualsTheScanOnCloseRamps) { expect_same_as_scan(desert(), GetParam(), 509); }

TEST_P(EachMetric, LocatesColorsToTheLastBit) {
  on_every_target([&] {
    for (const Rgba8 pixel : noise({64, 64}).pixels) {
      const CellPoints points = locate_cell(GetParam(), cell_of(pixel.rgb()));
      const std::uint32_t i = position_in_cell(pixel.rgb());
      ASSERT_EQ((MetricPoint{points.x[i], points.y[i], points.z[i]}),
                locate(GetParam(), pixel.rgb()));
    }
  });
}

TEST(Matcher, TiesGoToTheLowestAllowedIndex) {
  const Palette palette{.colors = {{10, 0, 0}, {12, 0, 0}, {10, 0, 0}}};
  EXPECT_EQ(Matcher(palette, palette.usable(), Metric::kEuclidean).nearest({11, 0, 0}), 0);
  EXPECT_EQ(Matcher(palette, IndexSet::range(1, 2), Metric::kEuclidean).nearest({11, 0, 0}), 1);
  EXPECT_EQ(Matcher(palette, IndexSet::range(1, 2), Metric::kEuclidean).nearest({10, 0, 0}), 2);
}

TEST(Matcher, TheToeKeepsNearBlackFromTurningBlue) {
  const Palette palette{.colors = {kBlack, {0, 0, 11}, {7, 7, 7}}};
  EXPECT_EQ(Matcher(palette, palette.usable(), Metric::kOklab).nearest({1, 1, 1}), 1);
  EXPECT_EQ(Matcher(palette, palette.usable(), Metric::kOklabTuned).nearest({1, 1, 1}), 0);
}

}  // namespace
}  // namespace palkiln
