#include "palkiln/quantize/pattern_mixes.h"

#include <algorithm>
#include <atomic>

namespace palkiln {
namespace {

constexpr int kGridStep = 3, kGridSide = 255 / kGridStep + 1,
              kGridPoints = kGridSide * kGridSide * kGridSide;

// The share of the error that each choice makes up for. All of it would bring in louder entries.
constexpr float kGridGain = 0.75;

enum MixState : std::uint8_t { kUnmixed, kBeingStored, kMixed };

constexpr std::uint32_t grid_place(std::uint8_t value) { return (value + 1U) / kGridStep; }

Srgb8 on_grid(Rgba8 color) {
  const auto snap = [](std::uint8_t value) {
    return static_cast<std::uint8_t>(grid_place(value) * kGridStep);
  };
  return {snap(color.r), snap(color.g), snap(color.b)};
}

}  // namespace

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
    std::array<std::int16_t, kRanks> keys{}, places{};
    for (int k = 0; k < kRanks; ++k) keys[k] = feedback.lightness_order(chosen[k][i]) * kRanks + k;
    for (const std::int16_t key : keys) {
      for (int k = 0; k < kRanks; ++k) places[k] += key < keys[k] ? 1 : 0;
    }
    for (int k = 0; k < kRanks; ++k) mixes[i][places[k]] = chosen[k][i];
  }
}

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
    return (grid_place(color.r) * kGridSide + grid_place(color.g)) * kGridSide +
           grid_place(color.b);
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

}  // namespace palkiln
