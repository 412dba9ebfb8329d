// The inner loops, each beside the plain code that defines it.

#include <random>

#include <benchmark/benchmark.h>

#include "palkiln/core.h"
#include "palkiln/formats/png/png_filters.h"
#include "palkiln/image/raster_ops.h"
#include "palkiln/quantize/cells.h"
#include "palkiln/quantize/matcher.h"
#include "palkiln/sources/palette_source.h"

namespace palkiln {
namespace {

constexpr Size kPicture{512, 512};
constexpr Metric kMetric = Metric::kOklabTuned;

Palette desert() { return load_palette({.palette = "desert"}).palette; }

RgbaImage noise() {
  std::mt19937 random(1);
  return RgbaImage(generate(kPicture, [&](int, int) { return with_alpha(rgb(random())); }));
}

RgbaImage gradient() {
  return RgbaImage(generate(kPicture, [](int x, int y) {
    return with_alpha(rgb(x / 2 << 16 | y / 2 << 8 | (x + y) / 4));
  }));
}

void count_pixels(benchmark::State& state) {
  state.SetItemsProcessed(state.iterations() * static_cast<std::int64_t>(kPicture.area()));
}

void scalar_scan(benchmark::State& state) {
  const PaletteScan scan(desert(), desert().usable(), kMetric);
  const RgbaImage image = gradient();
  for ([[maybe_unused]] const auto round : state) {
    for (const Rgba8 pixel : image.pixels) benchmark::DoNotOptimize(scan.nearest(pixel.rgb()));
  }
  count_pixels(state);
}
BENCHMARK(scalar_scan);

void match_known_colors(benchmark::State& state, const RgbaImage& image) {
  const Matcher matcher(desert(), desert().usable(), kMetric);
  Bytes indices(image.pixels.size());
  matcher.match(image.pixels, {}, 255, indices);
  for ([[maybe_unused]] const auto round : state) matcher.match(image.pixels, {}, 255, indices);
  count_pixels(state);
}
BENCHMARK_CAPTURE(match_known_colors, gradient, gradient());
BENCHMARK_CAPTURE(match_known_colors, noise, noise());

void solve_one_cell(benchmark::State& state) {
  const PackedEntries entries(PaletteScan(desert(), desert().usable(), kMetric));
  std::uint32_t cell = 0;
  for ([[maybe_unused]] const auto round : state) {
    benchmark::DoNotOptimize(solve_cell(entries, (cell += 7919) % kCellCount));
  }
}
BENCHMARK(solve_one_cell);

void unfilter_paeth(benchmark::State& state, bool with_vectors) {
  const std::size_t stride = 4 * kPicture.width + 1;
  std::mt19937 random(1);
  Bytes memory(stride * kPicture.height + 2 * kUnfilterMargin);
  std::ranges::generate(memory, std::ref(random));
  const std::span rows = std::span(memory).subspan(kUnfilterMargin);
  for (int y = 0; y < kPicture.height; ++y) rows[y * stride] = 4;
  for ([[maybe_unused]] const auto round : state) {
    if (with_vectors) unfilter_rgba(rows.data(), kPicture, 4, [](int, std::span<const Rgba8>) {});
    for (int y = 1; y < kPicture.height && !with_vectors; ++y) {
      unfilter_row(4, rows.subspan(y * stride + 1, stride - 1),
                   rows.subspan((y - 1) * stride + 1, stride - 1), 4);
    }
  }
  count_pixels(state);
}
BENCHMARK_CAPTURE(unfilter_paeth, scalar, false);
BENCHMARK_CAPTURE(unfilter_paeth, simd, true);

void colormap(benchmark::State& state, const ColormapOptions& options) {
  const Palette palette = desert();
  for ([[maybe_unused]] const auto round : state) {
    benchmark::DoNotOptimize(make_colormap(palette, options));
  }
}
BENCHMARK_CAPTURE(colormap, nearest, {.solver = Solver::kNearest})
    ->Unit(benchmark::kMillisecond)
    ->UseRealTime();
BENCHMARK_CAPTURE(colormap, ramp, {})->Unit(benchmark::kMillisecond)->UseRealTime();
BENCHMARK_CAPTURE(colormap, phases, {.phases = 2})->Unit(benchmark::kMillisecond)->UseRealTime();

}  // namespace
}  // namespace palkiln
