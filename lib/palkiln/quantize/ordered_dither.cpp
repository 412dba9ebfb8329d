#include "palkiln/quantize/ordered_dither.h"

#include <algorithm>
#include <atomic>
#include <bit>
#include <cstdlib>

#include "palkiln/quantize/nearest.h"

namespace palkiln {
namespace {

constexpr int kGridStep = 3, kGridSide = 255 / kGridStep + 1,
              kGridPoints = kGridSide * kGridSide * kGridSide;

// Weighing all 256 entries for every point would be slow. That is done only at the corners of a
// coarser grid, and a point is mixed from the entries that the eight corners around it shortlist.
constexpr int kCornerStep = 15, kCornerSide = 255 / kCornerStep + 1,
              kCorners = kCornerSide * kCornerSide * kCornerSide;

// Two threads may make a shortlist at once, and then store the same bits.
struct StoredShortlist {
  std::array<std::atomic<std::uint64_t>, kPaletteSize / 64> bits;
  std::atomic<bool> is_made;
};

enum MixState : std::uint8_t { kUnmixed, kBeingStored, kMixed };

constexpr std::uint32_t grid_step_of(std::uint8_t value) { return (value + 1U) / kGridStep; }

Srgb8 on_grid(Rgba8 color) {
  const auto snap = [](std::uint8_t value) {
    return static_cast<std::uint8_t>(grid_step_of(value) * kGridStep);
  };
  return {snap(color.r), snap(color.g), snap(color.b)};
}

// A larger matrix has more levels, but spreads its rarest entries too far apart to blend.
constexpr std::array<std::uint8_t, kRanks> kBayerMatrix = {0, 8,  2, 10, 12, 4, 14, 6,
                                                           3, 11, 1, 9,  15, 7, 13, 5};

}  // namespace

double bayer_threshold(Point at) {
  return (kBayerMatrix[(at.y & 3) * 4 + (at.x & 3)] + 0.5) / kRanks;
}

MixGrid::MixGrid(const Palette& palette, const IndexSet& entries, const Matcher& matcher,
                 const QuantizeOptions& options)
    : mixer_(palette, matcher, options),
      colors_(colors_of(palette)),
      states_(kGridPoints),
      mixes_(kGridPoints * sizeof(PatternMix), Pages::Contents::kAnything),
      shortlists_(kCorners * sizeof(StoredShortlist)) {
  const PaletteScan scan(palette, entries, options.metric);
  for (const PaletteScan::Entry& entry : scan.entries()) entries_.push_back(entry.index);
}

// A corner shortlists the entries of its own mix, its closest darker and lighter entries, and the
// entries that lie nearer to it than to any other corner.
MixGrid::EntryBits MixGrid::shortlist_at(int r, int g, int b) const {
  StoredShortlist& stored =
      shortlists_.as<StoredShortlist>()[(r * kCornerSide + g) * kCornerSide + b];
  EntryBits bits{};
  if (stored.is_made.load(std::memory_order_acquire)) {
    for (std::size_t i = 0; i < bits.size(); ++i)
      bits[i] = stored.bits[i].load(std::memory_order_relaxed);
    return bits;
  }

  const auto add = [&](std::uint8_t index) { bits[index / 64] |= std::uint64_t{1} << index % 64; };
  const auto value_at = [](int step) -> std::uint8_t { return step * kCornerStep; };
  const Srgb8 corner{value_at(r), value_at(g), value_at(b)};
  const Mixer::Result made = mixer_.mix(corner, entries_);
  std::ranges::for_each(made.mix, add);
  add(made.darker);
  add(made.lighter);
  for (const std::uint8_t index : entries_) {
    const Rgba8 color = colors_[index];
    if (std::max({std::abs(color.r - corner.r), std::abs(color.g - corner.g),
                  std::abs(color.b - corner.b)}) <= kCornerStep / 2)
      add(index);
  }
  for (std::size_t i = 0; i < bits.size(); ++i)
    stored.bits[i].store(bits[i], std::memory_order_relaxed);
  stored.is_made.store(true, std::memory_order_release);
  return bits;
}

PatternMix MixGrid::mix(Srgb8 color) const {
  EntryBits bits{};
  for (int corner = 0; corner < 8; ++corner) {
    const auto step_of = [&](int value, int axis) {
      return (value + (corner >> axis & 1) * (kCornerStep - 1)) / kCornerStep;
    };
    const EntryBits more =
        shortlist_at(step_of(color.r, 0), step_of(color.g, 1), step_of(color.b, 2));
    for (std::size_t i = 0; i < bits.size(); ++i) bits[i] |= more[i];
  }
  std::array<std::uint8_t, kPaletteSize> candidates;
  std::size_t count = 0;
  for (std::size_t i = 0; i < bits.size(); ++i) {
    for (; bits[i] != 0; bits[i] &= bits[i] - 1)
      candidates[count++] = i * 64 + std::countr_zero(bits[i]);
  }
  return mixer_.mix(color, std::span(candidates).first(count)).mix;
}

void MixGrid::pick(std::span<const Rgba8> colors, std::span<const std::uint8_t> ranks,
                   std::span<std::uint8_t> indices) const {
  auto* const states = states_.as<std::atomic<std::uint8_t>>();
  PatternMix* const mixes = mixes_.as<PatternMix>();
  const auto point_of = [](Rgba8 color) {
    return (grid_step_of(color.r) * kGridSide + grid_step_of(color.g)) * kGridSide +
           grid_step_of(color.b);
  };

  for (std::size_t i = 0; i < colors.size(); ++i) {
    const std::uint32_t point = point_of(colors[i]);
    if (states[point].load(std::memory_order_acquire) == kMixed) [[likely]] {
      indices[i] = mixes[point][ranks[i]];
      continue;
    }
    // Two threads may mix a point at once. Neither waits: the first to finish stores its mix.
    const PatternMix made = mix(on_grid(colors[i]));
    indices[i] = made[ranks[i]];
    if (std::uint8_t expected = kUnmixed;
        states[point].compare_exchange_strong(expected, kBeingStored)) {
      mixes[point] = made;
      states[point].store(kMixed, std::memory_order_release);
    }
  }
}

OrderedDither::OrderedDither(const Palette& palette, const IndexSet& entries,
                             const Matcher& matcher, const QuantizeOptions& options)
    : entries_(colors_of(palette)), grid_(palette, entries, matcher, options) {}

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
    grid_.pick(std::span(colors).first(count), std::span(ranks).first(count),
               std::span(picked).first(count));
    for (std::size_t i = 0; i < count; ++i) indices[columns[i]] = picked[i];
  }
}

}  // namespace palkiln
