#include "palkiln/formats/png/png.h"

#include <algorithm>
#include <random>

#include <hwy/targets.h>

#include "palkiln/base/simd.h"
#include "palkiln/formats/oiio/oiio.h"
#include "palkiln/formats/png/png_filters.h"
#include "palkiln/image/raster_ops.h"
#include "palkiln/values.h"
#include "support/expect.h"
#include "support/samples.h"

namespace palkiln {
namespace {

Bytes sample(const std::string& name) {
  return read_file(project_file("tests/data/formats/" + name));
}

void expect_vectors_match_scalar(Size size, int channels, std::mt19937& random) {
  const std::size_t stride = 1 + size.width * channels;
  Bytes memory(size.height * stride + 2 * kUnfilterMargin);
  std::ranges::generate(memory, std::ref(random));
  for (int y = 0; y < size.height; ++y) memory[kUnfilterMargin + y * stride] %= 5;

  Bytes plain = memory;
  const Bytes zeros(stride - 1);
  const auto row = [&](int y) {
    return std::span(plain).subspan(kUnfilterMargin + y * stride + 1, stride - 1);
  };
  for (int y = 0; y < size.height; ++y) {
    unfilter_row(memory[kUnfilterMargin + y * stride], row(y),
                 y == 0 ? ByteView(zeros) : row(y - 1), channels);
  }
  const auto expected = generate(size, [&](int x, int y) {
    const auto p = row(y).subspan(x * channels);
    return with_alpha({p[0], p[1], p[2]}, channels == 4 ? p[3] : 255);
  });

  Raster<Rgba8> actual(size);
  const auto keep = [&](int y, std::span<const Rgba8> pixels) {
    std::ranges::copy(pixels, actual.row(y).begin());
  };
  const bool has_vectors = (chosen_target() & ~(HWY_SCALAR | HWY_EMU128)) != 0;
  const bool is_done = unfilter_rgba(&memory[kUnfilterMargin], size, channels, keep);
  ASSERT_TRUE(is_done || !has_vectors);
  EXPECT_TRUE(!is_done || actual == expected)
      << size.width << "x" << size.height << "x" << channels;
}

TEST(PngFilters, EveryTargetMatchesScalar) {
  on_every_target([] {
    std::mt19937 random(1);
    for (const int channels : {3, 4}) {
      for (const int width : {1, 2, 7, 8, 9, 33, 130}) {
        for (const int height : {1, 3, 8, 17, 40})
          expect_vectors_match_scalar({width, height}, channels, random);
      }
    }
  });
}

TEST(Png, AgreesWithOpenImageIO) {
  if (std::string_view(PALKILN_OIIO) == "off") GTEST_SKIP();
  for (const char* name : {"png_rgba8.png", "png_rgb8.png", "png_rgba16.png", "png_rgb16.png",
                           "png_bw8.png", "png_bw16.png"}) {
    const Bytes bytes = sample(name);
    EXPECT_TRUE(
        std::get<RgbaImage>(decode_png(bytes).content) ==
        std::get<RgbaImage>(
            decode_with_oiio(bytes, {.path = project_file("tests/data/formats") / name}).content))
        << name;
  }
}

TEST(Png, RejectsEveryTruncationAndEveryFlippedByte) {
  const Bytes file = encode_png(noise({3, 2}));
  ASSERT_EQ(std::get<RgbaImage>(decode_png(file).content), noise({3, 2}));
  for (std::size_t i = 0; i < file.size(); ++i) {
    EXPECT_THROW(decode_png(Bytes(file.begin(), file.begin() + i)), Error) << i;
    Bytes damaged = file;
    damaged[i] ^= 1;
    if (i < file.size() - 4) {  // Nothing depends on the CRC of the end marker.
      EXPECT_THROW(decode_png(damaged), Error) << i;
    }
  }
}

}  // namespace
}  // namespace palkiln
