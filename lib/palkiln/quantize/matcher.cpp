// A look-up table of answers, filled a cell of 64 colours at a time as pixels ask for them.
//
// Each cell points at a block of 64 answers. Most cells have one answer throughout, and share the
// block that repeats it. So the look-up table stays small enough for the cache, where a flat one
// would take 16 MiB, and even pure noise pays for no more than 2^18 searches. A flat table and SIMD
// gathers measured no faster, and huge pages gained at most 3%.
#include "palkiln/quantize/matcher.h"

#include <algorithm>
#include <array>
#include <atomic>

#include <hwy/cache_control.h>

#include "palkiln/base/pages.h"
#include "palkiln/quantize/cells.h"

namespace palkiln {

namespace {

// Where nearly every pixel leaves its neighbour's cell, look-ups miss the cache, and prefetching
// halves their time. On smoother art prefetching is a loss. A sample of `cells` tells which it is.
bool is_busy(std::span<const std::uint32_t> cells) {
  constexpr std::size_t kSample = 16;
  if (cells.size() <= kSample) return false;
  const auto sample = cells.subspan((cells.size() - kSample) / 2, kSample + 1);
  std::uint32_t changes = 0;
  for (std::size_t i = 0; i < kSample; ++i) changes += sample[i] != sample[i + 1] ? 1 : 0;
  return changes > kSample * 3 / 4;
}

}  // namespace

class Matcher::Table {
  using Start = std::atomic<std::uint32_t>;

 public:
  explicit Table(const PaletteScan& scan) : entries_(scan) {
    for (int index = 0; index < kPaletteSize; ++index) {
      std::fill_n(&answers_[plain_block(index)], kCellColors, index);
      starts_[cell_that_gives(index)] = plain_block(index);
    }
  }

  // A cell past the real ones in which every answer is `index`, so that holes need no branch.
  static std::uint32_t cell_that_gives(std::uint8_t index) { return kCellCount + index; }

  void look_up(const std::uint32_t* cells, const std::uint32_t* positions,
               std::span<std::uint8_t> indices) {
    const Start* starts = starts_;
    const std::uint8_t* answers = answers_;
    const auto answer = [&, out = indices.data()](std::size_t i) {
      const std::uint32_t start = starts[cells[i]].load(std::memory_order_acquire);
      out[i] = start > kClaimed ? answers[start + positions[i]] : solve(cells[i], positions[i]);
    };
    if (is_busy({cells, indices.size()})) {
      for (std::size_t i = 0; i < indices.size(); ++i)
        hwy::Prefetch(answers + starts[cells[i]].load(std::memory_order_relaxed));
    }
    std::size_t i = 0;
    for (; i + 4 <= indices.size(); i += 4) {  // GCC unrolls no loop with an atomic load in it.
      answer(i);
      answer(i + 1);
      answer(i + 2);
      answer(i + 3);
    }
    for (; i < indices.size(); ++i) answer(i);
  }

 private:
  // A cell's start is its block's offset in `answers_`, or else one of these two values.
  static constexpr std::uint32_t kUnsolved = 0;
  static constexpr std::uint32_t kClaimed = 1;

  static constexpr std::uint32_t plain_block(int index) { return (1 + index) * kCellColors; }

  // Two threads may solve a cell at once. Neither waits: the first to finish stores its answers.
  [[gnu::noinline, gnu::cold]] std::uint8_t solve(std::uint32_t cell, std::uint32_t position) {
    const CellAnswers answers = solve_cell(entries_, cell);
    Start& start = starts_[cell];
    if (std::uint32_t expected = kUnsolved; start.compare_exchange_strong(expected, kClaimed)) {
      std::uint32_t block = plain_block(answers[0]);
      if (!std::equal(answers.begin() + 1, answers.end(), answers.begin())) {
        block = next_block_.fetch_add(kCellColors, std::memory_order_relaxed);
        std::ranges::copy(answers, &answers_[block]);
      }
      start.store(block, std::memory_order_release);
    }
    return answers[position];
  }

  PackedEntries entries_;
  Pages start_pages_{(kCellCount + kPaletteSize) * sizeof(Start)};
  Pages answer_pages_{plain_block(kPaletteSize + kCellCount), Pages::Contents::kAnything};
  Start* starts_ = start_pages_.as<Start>();
  std::uint8_t* answers_ = answer_pages_.as<std::uint8_t>();  // A block is a cache line.
  alignas(64) std::atomic<std::uint32_t> next_block_ = plain_block(kPaletteSize);
};

Matcher::Matcher(const Palette& palette, const IndexSet& allowed, Metric metric)
    : table_(std::make_unique<Table>(PaletteScan(palette, allowed, metric))) {}

Matcher::~Matcher() = default;

std::uint8_t Matcher::nearest(Srgb8 color) const {
  const std::uint32_t cell = cell_of(color);
  const std::uint32_t position = position_in_cell(color);
  std::uint8_t index = 0;
  table_->look_up(&cell, &position, {&index, 1});
  return index;
}

Matcher::Holes Matcher::match(std::span<const Rgba8> pixels, const Keying& keying,
                              std::uint8_t hole_index, std::span<std::uint8_t> indices) const {
  constexpr std::size_t kBatch = 256;
  std::array<std::uint32_t, kBatch> cells;
  std::array<std::uint32_t, kBatch> positions;
  Holes holes;
  for (std::size_t first = 0; first < pixels.size(); first += kBatch) {
    const std::size_t count = std::min(kBatch, pixels.size() - first);
    const auto [has_holes, begin, end] =
        address_pixels(pixels.subspan(first, count), keying, Table::cell_that_gives(hole_index),
                       cells.data(), positions.data());
    holes.any |= has_holes;
    if (has_holes) std::fill_n(&indices[first], count, hole_index);
    if (begin >= end) continue;
    table_->look_up(&cells[begin], &positions[begin], indices.subspan(first + begin, end - begin));
    if (holes.end == 0) holes.begin = first + begin;
    holes.end = first + end;
  }
  return holes;
}

}  // namespace palkiln
