// Every TEX needs the set of its indices, for its CRC. Most of a picture's indices turn up in its
// first pixels. So we test a whole vector of pixels against the indices seen so far, and look at
// single bytes only where an index is new.
#include "palkiln/image/index_census.h"

#include <array>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "palkiln/image/index_census.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "palkiln/base/simd.h"

HWY_BEFORE_NAMESPACE();
namespace palkiln::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

// Bit `row` of `columns[half][column]` stands for the index 128 * half + 16 * row + column, so that
// a byte shuffle over 16 bytes can find it.
struct Seen {
  std::array<std::array<std::uint8_t, 16>, 2> columns{};

  void insert(std::uint8_t index) { columns[index >> 7][index & 15] |= 1 << (index >> 4 & 7); }
  bool contains(int index) const {
    return (columns[index >> 7][index & 15] >> (index >> 4 & 7) & 1) != 0;
  }
};

#if HWY_TARGET == HWY_SCALAR

std::size_t skip_seen(const Seen&, std::span<const std::uint8_t>, std::size_t i) { return i; }

#else

constexpr hn::ScalableTag<std::uint8_t> kBytes;
constexpr std::size_t kLanes = hn::MaxLanes(kBytes);

// The position of the first new index from `i` on, or of a tail that fills no vector.
std::size_t skip_seen(const Seen& seen, std::span<const std::uint8_t> indices, std::size_t i) {
  alignas(16) static constexpr std::array<std::uint8_t, 16> kBitOfRow = {
      1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128};
  const auto bit_of_row = hn::LoadDup128(kBytes, kBitOfRow.data());
  const auto lower = hn::LoadDup128(kBytes, seen.columns[0].data());
  const auto upper = hn::LoadDup128(kBytes, seen.columns[1].data());
  for (; i + kLanes <= indices.size(); i += kLanes) {
    const auto values = hn::LoadU(kBytes, &indices[i]);
    const auto column = values & hn::Set(kBytes, 15);
    const auto rows =
        hn::IfThenElse(hn::TestBit(values, hn::Set(kBytes, 128)),
                       hn::TableLookupBytes(upper, column), hn::TableLookupBytes(lower, column));
    const auto bit = hn::TableLookupBytes(bit_of_row, hn::ShiftRight<4>(values));
    const std::intptr_t lane = hn::FindFirstTrue(kBytes, (rows & bit) == hn::Zero(kBytes));
    if (lane >= 0) return i + lane;
  }
  return i;
}

#endif

void take_census(std::span<const std::uint8_t> indices, IndexSet& result) {
  alignas(16) Seen seen;
  for (std::size_t i = 0; (i = skip_seen(seen, indices, i)) < indices.size(); ++i)
    seen.insert(indices[i]);
  for (int index = 0; index < 256; ++index) {
    if (seen.contains(index)) result.insert(index);
  }
}

}  // namespace
}  // namespace palkiln::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace palkiln {

IndexSet index_census(std::span<const std::uint8_t> indices) {
  IndexSet result;
  PALKILN_DISPATCH(take_census)(indices, result);
  return result;
}

}  // namespace palkiln
#endif
