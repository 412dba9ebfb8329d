#include "palkiln/quantize/ordered_dither.h"

#include <algorithm>
#include <atomic>
#include <bit>
#include <cmath>

namespace palkiln {
namespace {

constexpr int kGridStep = 3, kGridSide = 255 / kGridStep + 1,
              kGridPoints = kGridSide * kGridSide * kGridSide;

// The share of the error that each choice makes up for. All of it would bring in louder entries.
constexpr float kGridGain = 0.75;

enum MixState : std::uint8_t { kUnmixed, kBeingStored, kMixed };

constexpr std::uint32_t grid_step_of(std::uint8_t value) { return (value + 1U) / kGridStep; }

Srgb8 on_grid(Rgba8 color) {
  const auto snap = [](std::uint8_t value) {
    return static_cast<std::uint8_t>(grid_step_of(value) * kGridStep);
  };
  return {snap(color.r), snap(color.g), snap(color.b)};
}

// Mixes up to ErrorFeedback::kBatch colours side by side, as one colour's choices wait for each
// other. `gain` is the share of the error that is made up for.
void mix_colors(const ErrorFeedback& feedback, float gain, std::span<const Srgb8> colors,
                std::span<PatternMix> mixes) {
  constexpr std::size_t kBatch = ErrorFeedback::kBatch;
  const std::size_t count = colors.size();
  std::array<Light, kBatch> lights, errors;
  std::array<std::array<std::uint8_t, kBatch>, kRanks> chosen{};
  std::ranges::transform(colors, lights.begin(), Light::of);
  for (auto& choices : chosen) {
    feedback.choose(lights, errors, std::span(choices).first(count));
    for (std::size_t i = 0; i < count; ++i)
      errors[i] += (lights[i] - feedback.light_of(choices[i])) * gain;
  }

  for (std::size_t i = 0; i < count; ++i) {
    // Counting smaller keys sorts without a branch.
    std::array<std::int16_t, kRanks> keys{}, ranks{};
    for (int k = 0; k < kRanks; ++k) keys[k] = feedback.lightness_order(chosen[k][i]) * kRanks + k;
    for (const std::int16_t key : keys) {
      for (int k = 0; k < kRanks; ++k) ranks[k] += key < keys[k] ? 1 : 0;
    }
    for (int k = 0; k < kRanks; ++k) mixes[i][ranks[k]] = chosen[k][i];
  }
}

// The range of Bayer's offsets, in sRGB steps: about the gaps in a game palette.
constexpr double kSpread = 24;

// A larger matrix has more levels, but spreads its rarest entries too far apart to blend.
constexpr std::array<std::uint8_t, kRanks> kBayerMatrix = {0, 8,  2, 10, 12, 4, 14, 6,
                                                           3, 11, 1, 9,  15, 7, 13, 5};

}  // namespace

MixGrid::MixGrid(const ErrorFeedback& feedback, float strength)
    : feedback_(feedback),
      gain_(kGridGain * strength),
      states_(kGridPoints),
      mixes_(kGridPoints * sizeof(PatternMix)) {}

void MixGrid::pick(std::span<const Rgba8> colors, std::span<const std::uint8_t> ranks,
                   std::span<std::uint8_t> indices) const {
  constexpr std::size_t kBatch = ErrorFeedback::kBatch;
  auto* const states = states_.as<std::atomic<std::uint8_t>>();
  PatternMix* const mixes = mixes_.as<PatternMix>();
  const auto point_of = [](Rgba8 color) {
    return (grid_step_of(color.r) * kGridSide + grid_step_of(color.g)) * kGridSide +
           grid_step_of(color.b);
  };

  std::array<std::size_t, kBatch> waiting{};
  std::size_t count = 0;
  // Two threads may mix a point at once. Neither waits: the first to finish stores its mix.
  const auto mix_waiting = [&] {
    std::array<Srgb8, kBatch> wanted;
    std::array<PatternMix, kBatch> made{};
    for (std::size_t k = 0; k < count; ++k) wanted[k] = on_grid(colors[waiting[k]]);
    mix_colors(feedback_, gain_, std::span(wanted).first(count), made);
    for (std::size_t k = 0; k < count; ++k) {
      indices[waiting[k]] = made[k][ranks[waiting[k]]];
      const std::uint32_t point = point_of(colors[waiting[k]]);
      std::atomic<std::uint8_t>& state = states[point];
      if (std::uint8_t expected = kUnmixed; !state.compare_exchange_strong(expected, kBeingStored))
        continue;
      mixes[point] = made[k];
      state.store(kMixed, std::memory_order_release);
    }
    count = 0;
  };
  for (std::size_t i = 0; i < colors.size(); ++i) {
    const std::uint32_t point = point_of(colors[i]);
    if (states[point].load(std::memory_order_acquire) == kMixed) [[likely]] {
      indices[i] = mixes[point][ranks[i]];
    } else {
      waiting[count++] = i;
      if (count == kBatch) mix_waiting();
    }
  }
  if (count > 0) mix_waiting();
}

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
