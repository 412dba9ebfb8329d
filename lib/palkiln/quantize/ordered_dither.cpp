#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include "palkiln/base/bytes.h"
#include "palkiln/base/parallel.h"
#include "palkiln/quantize/dither.h"

namespace palkiln {
namespace {

// Of Bayer's offsets, in sRGB steps: about the gaps in a game palette.
constexpr double kSpread = 24;

// A larger matrix has more levels, but spreads its rarest entries too far apart to blend.
constexpr std::array<std::uint8_t, kRanks> kBayerMatrix = {0, 8,  2, 10, 12, 4, 14, 6,
                                                           3, 11, 1, 9,  15, 7, 13, 5};

// Calls `pick(colors, ranks, indices)` for runs of the pixels that are neither holes nor exactly an
// entry.
template <class Pick>
void dither_ordered(const Palette& palette, const RgbaImage& image, IndexedImage& result,
                    Pick pick) {
  constexpr int kRun = 256;
  const Point origin = image.origin.value_or(Point{});
  const std::vector<Rgba8> entries = colors_of(palette);
  const Bytes solid(image.width);
  parallel_rows(image.width, image.height, [&](int y) {
    const Rgba8* const pixels = image.row(y).data();
    const std::uint8_t* const holes =
        result.holes.empty() ? solid.data() : result.holes.row(y).data();
    const std::uint8_t* const matrix_row = &kBayerMatrix[((y - origin.y) & 3) * 4];
    std::uint8_t* const indices = result.row(y).data();
    std::array<Rgba8, kRun> colors;
    std::array<std::uint8_t, kRun> ranks, picked;
    std::array<int, kRun> columns;
    for (int x = 0, width = image.width; x < width;) {
      std::size_t count = 0;
      for (const int end = std::min(x + kRun, width); x < end; ++x) {
        if (holes[x] != 0) continue;
        const auto color = std::bit_cast<std::uint32_t>(pixels[x]) |
                           std::bit_cast<std::uint32_t>(Rgba8{0, 0, 0, 255});
        colors[count] = pixels[x];
        ranks[count] = matrix_row[(x - origin.x) & 3];
        columns[count] = x;
        count += color != std::bit_cast<std::uint32_t>(entries[indices[x]]) ? 1 : 0;
      }
      pick(std::span(colors).first(count), std::span(ranks).first(count),
           std::span(picked).first(count));
      for (std::size_t i = 0; i < count; ++i) indices[columns[i]] = picked[i];
    }
  });
}

}  // namespace

void dither_bayer(const DitherContext& context, const RgbaImage& image, IndexedImage& result) {
  std::array<int, kRanks> offsets{};
  for (int rank = 0; rank < kRanks; ++rank) {
    offsets[rank] =
        static_cast<int>(std::lround(((rank + 0.5) / kRanks - 0.5) * kSpread * context.strength));
  }
  dither_ordered(context.palette, image, result, [&](auto colors, auto ranks, auto indices) {
    for (std::size_t i = 0; i < colors.size(); ++i) {
      const auto moved = [&](int value) -> std::uint8_t {
        return std::clamp(value + offsets[ranks[i]], 0, 255);
      };
      indices[i] =
          context.matcher.nearest({moved(colors[i].r), moved(colors[i].g), moved(colors[i].b)});
    }
  });
}

void dither_pattern(const DitherContext& context, const MixGrid* grid, const RgbaImage& image,
                    IndexedImage& result) {
  constexpr std::size_t kBatch = ErrorFeedback::kBatch;
  constexpr float kGain = 0.65;  // Making up for all the error at once brings in louder entries.
  dither_ordered(context.palette, image, result, [&](auto colors, auto ranks, auto indices) {
    if (grid != nullptr) return grid->pick(colors, ranks, indices);
    for (std::size_t first = 0; first < colors.size(); first += kBatch) {
      const std::size_t count = std::min(kBatch, colors.size() - first);
      std::array<Srgb8, kBatch> batch;
      std::array<PatternMix, kBatch> mixes{};
      for (std::size_t i = 0; i < count; ++i) batch[i] = colors[first + i].rgb();
      mix_colors(context.feedback, kGain * context.strength, std::span(batch).first(count), mixes);
      for (std::size_t i = 0; i < count; ++i) indices[first + i] = mixes[i][ranks[first + i]];
    }
  });
}

}  // namespace palkiln
