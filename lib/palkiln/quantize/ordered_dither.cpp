#include "palkiln/quantize/ordered_dither.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace palkiln {
namespace {

// Of Bayer's offsets, in sRGB steps: about the gaps in a game palette.
constexpr double kSpread = 24;

// A larger matrix has more levels, but spreads its rarest entries too far apart to blend.
constexpr std::array<std::uint8_t, kRanks> kBayerMatrix = {0, 8,  2, 10, 12, 4, 14, 6,
                                                           3, 11, 1, 9,  15, 7, 13, 5};

}  // namespace

OrderedDither::OrderedDither(const ErrorFeedback& feedback, const QuantizeOptions& options)
    : feedback_(feedback), entries_(colors_of(feedback.palette())) {
  const auto strength = static_cast<float>(options.dither_strength);
  for (int rank = 0; rank < kRanks; ++rank) {
    bayer_offsets_[rank] =
        static_cast<int>(std::lround(((rank + 0.5) / kRanks - 0.5) * kSpread * strength));
  }
  if (options.dither == Dither::kPattern) grid_.emplace(feedback, strength);
}

void OrderedDither::apply(Point start, std::span<const Rgba8> pixels,
                          std::span<const std::uint8_t> holes,
                          std::span<std::uint8_t> indices) const {
  constexpr std::size_t kRun = 256;
  constexpr auto kOpaque = std::bit_cast<std::uint32_t>(Rgba8{0, 0, 0, 255});
  const std::uint8_t* const matrix_row = &kBayerMatrix[(start.y & 3) * 4];
  const Rgba8* const entries = entries_.data();
  std::array<Rgba8, kRun> colors;
  std::array<std::uint8_t, kRun> ranks, picked;
  std::array<std::uint32_t, kRun> columns;
  for (std::size_t x = 0; x < pixels.size();) {
    std::size_t count = 0;
    for (const std::size_t end = std::min(x + kRun, pixels.size()); x < end; ++x) {
      if (!holes.empty() && holes[x] != 0) continue;
      const std::uint32_t color = std::bit_cast<std::uint32_t>(pixels[x]) | kOpaque;
      colors[count] = pixels[x];
      ranks[count] = matrix_row[(x + start.x) & 3];
      columns[count] = x;
      count += color != std::bit_cast<std::uint32_t>(entries[indices[x]]) ? 1 : 0;
    }
    pick(std::span(colors).first(count), std::span(ranks).first(count),
         std::span(picked).first(count));
    for (std::size_t i = 0; i < count; ++i) indices[columns[i]] = picked[i];
  }
}

void OrderedDither::pick(std::span<const Rgba8> colors, std::span<const std::uint8_t> ranks,
                         std::span<std::uint8_t> indices) const {
  if (grid_) return grid_->pick(colors, ranks, indices);

  constexpr std::size_t kBatch = ErrorFeedback::kBatch;
  for (std::size_t first = 0; first < colors.size(); first += kBatch) {
    const std::size_t count = std::min(kBatch, colors.size() - first);
    std::array<Rgba8, kBatch> moved;
    for (std::size_t i = 0; i < count; ++i) {
      const auto move = [offset = bayer_offsets_[ranks[first + i]]](int value) -> std::uint8_t {
        return std::clamp(value + offset, 0, 255);
      };
      const Rgba8 color = colors[first + i];
      moved[i] = {move(color.r), move(color.g), move(color.b), 255};
    }
    feedback_.matcher().match(std::span(moved).first(count), {}, 0, indices.subspan(first, count));
  }
}

}  // namespace palkiln
