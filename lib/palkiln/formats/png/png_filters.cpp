// A filtered pixel depends on the pixels to its left and above, so a row cannot be vectorised along
// its length. But pixels on a rising diagonal are independent. A Wave therefore restores four rows
// at once, each one pixel behind the row above. Where vectors have a second block of 16 bytes, the
// next four rows follow in that, a little way behind.
#include "palkiln/formats/png/png_filters.h"

#include <algorithm>
#include <array>
#include <cstdlib>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "palkiln/formats/png/png_filters.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "palkiln/base/simd.h"

HWY_BEFORE_NAMESPACE();
namespace palkiln::HWY_NAMESPACE {
namespace {

#if HWY_TARGET == HWY_SCALAR

bool unfilter_rgba(const std::uint8_t*, Size, int, const RowSink&) { return false; }

#else

namespace hn = hwy::HWY_NAMESPACE;
constexpr hn::Full128<std::uint8_t> kBlock;
constexpr hn::CappedTag<std::uint8_t, 32> kBytes;
constexpr hn::CappedTag<std::uint32_t, 8> kPixels;
constexpr hn::CappedTag<std::uint64_t, 4> kPairs;
using Four = hn::Vec<decltype(kBytes)>;  // Four pixels in each block.

constexpr int kBlocks = hn::MaxLanes(kBytes) / 16;
constexpr int kRows = 4 * kBlocks;
// In pixels: long enough for the first block's stores to have reached the cache.
constexpr int kLag = 16 * (kBlocks - 1);

// A vector of `block(0)` and, if it has room, `block(1)`.
template <class MakeBlock>
HWY_INLINE Four of_blocks(MakeBlock block) {
#if HWY_MAX_BYTES >= 32
  return hn::Combine(kBytes, block(1), block(0));
#else
  return block(0);
#endif
}

struct Square {
  Four a, b, c, d;
};

template <class Tag>
HWY_INLINE Four zip_low(Tag tag, Four p, Four q) {
  return hn::BitCast(kBytes, hn::InterleaveLower(tag, hn::BitCast(tag, p), hn::BitCast(tag, q)));
}

template <class Tag>
HWY_INLINE Four zip_high(Tag tag, Four p, Four q) {
  return hn::BitCast(kBytes, hn::InterleaveUpper(tag, hn::BitCast(tag, p), hn::BitCast(tag, q)));
}

HWY_INLINE Square transpose(Square in) {
  const Square half = {zip_low(kPixels, in.a, in.b), zip_low(kPixels, in.c, in.d),
                       zip_high(kPixels, in.a, in.b), zip_high(kPixels, in.c, in.d)};
  return {zip_low(kPairs, half.a, half.b), zip_high(kPairs, half.a, half.b),
          zip_low(kPairs, half.c, half.d), zip_high(kPairs, half.c, half.d)};
}

// Paeth's predictor without leaving eight bits. Let `low` and `high` be `left` and `up` in order.
// The result is `low` if the corner is at least twice as far above `low` as it is below `high`,
// `high` in the reverse case, and otherwise the corner.
HWY_INLINE Four paeth(Four left, Four up, Four corner) {
  const Four low = hn::Min(left, up);
  const Four high = hn::Max(left, up);
  const Four over = hn::SaturatedSub(corner, low);
  const Four under = hn::SaturatedSub(high, corner);
  const auto takes_low = hn::SaturatedSub(under, hn::SaturatedSub(over, under)) == hn::Zero(kBytes);
  const auto takes_high = hn::SaturatedSub(over, hn::SaturatedSub(under, over)) == hn::Zero(kBytes);
  return hn::IfThenElse(takes_low, low, hn::IfThenElse(takes_high, high, corner));
}

template <int kChannels>
class Wave {
 public:
  // Each of `stored` points at a filter byte. `restored` is the first of kRows output rows,
  // `stride` apart, and the row above them lies one stride before it.
  HWY_INLINE Wave(const std::uint8_t* const* stored, Rgba8* restored, std::ptrdiff_t stride)
      : stored_(stored),
        restored_(restored),
        stride_(stride),
        // With some of its inputs zeroed, Paeth is also None, Sub and Up.
        uses_left_(rows_with(stored, 1 << 1 | 1 << 4)),
        uses_up_(rows_with(stored, 1 << 2 | 1 << 4)),
        uses_corner_(rows_with(stored, 1 << 4)),
        averages_(rows_with(stored, 1 << 3)) {}

  // Restores pixels x - r to x - r + 3 of each row r of the first block.
  template <bool kAnyAverage>
  HWY_INLINE void advance(std::ptrdiff_t x) {
    Square in = {load(0, x), load(1, x), load(2, x), load(3, x)};
    if (x <= kLag) in = {clip(in.a, x), clip(in.b, x - 1), clip(in.c, x - 2), clip(in.d, x - 3)};
    in = transpose(in);
    const Four above =
        of_blocks([&](int block) HWY_ATTR { return hn::LoadU(kBlock, restored_at(block, -1, x)); });
    const Square out = transpose({step<kAnyAverage>(in.a, hn::ShiftLeftBytes<12>(kBytes, above)),
                                  step<kAnyAverage>(in.b, hn::ShiftLeftBytes<8>(kBytes, above)),
                                  step<kAnyAverage>(in.c, hn::ShiftLeftBytes<4>(kBytes, above)),
                                  step<kAnyAverage>(in.d, above)});
    store(0, x, out.a);
    store(1, x, out.b);
    store(2, x, out.c);
    store(3, x, out.d);
  }

  HWY_INLINE bool any_average() const { return !hn::AllFalse(kBytes, hn::MaskFromVec(averages_)); }

 private:
  static HWY_INLINE Four rows_with(const std::uint8_t* const* stored, unsigned filters) {
    std::array<std::uint32_t, kRows> lanes{};
    for (int r = 0; r < kRows; ++r) lanes[r] = (filters >> *stored[r] & 1) != 0 ? ~0U : 0;
    return hn::BitCast(kBytes, hn::LoadU(kPixels, lanes.data()));
  }

  // Left of the picture everything is zero. The first block starts at pixel `x`.
  static HWY_INLINE Four clip(Four pixels, std::ptrdiff_t x) {
    static constexpr std::array<std::int32_t, 8> kPlaces = {0,     1,        2,        3,
                                                            -kLag, 1 - kLag, 2 - kLag, 3 - kLag};
    constexpr hn::RebindToSigned<decltype(kPixels)> kInts;
    const auto outside =
        hn::LoadU(kInts, kPlaces.data()) < hn::Set(kInts, static_cast<std::int32_t>(-x));
    return hn::BitCast(kBytes, hn::IfThenZeroElse(outside, hn::BitCast(kInts, pixels)));
  }

  HWY_INLINE std::uint8_t* restored_at(std::ptrdiff_t block, int r, std::ptrdiff_t x) const {
    return &restored_[(4 * block + r) * stride_ + x - kLag * block].r;
  }

  // In each block, the last lane of `above` is the pixel over the first row's.
  template <bool kAnyAverage>
  HWY_INLINE Four step(Four filtered, Four above) {
    const Four corner = up_;
    up_ = hn::CombineShiftRightBytes<12>(kBytes, left_, above);
    Four predicted = paeth(left_ & uses_left_, up_ & uses_up_, corner & uses_corner_);
    if constexpr (kAnyAverage) {
      const Four mean = hn::AverageRound(left_, up_) - ((left_ ^ up_) & hn::Set(kBytes, 1));
      predicted = predicted | (mean & averages_);
    }
    left_ = filtered + predicted;
    return left_;
  }

  HWY_INLINE Four load(int r, std::ptrdiff_t x) const {
    const Four bytes = of_blocks([&](std::ptrdiff_t block) HWY_ATTR {
      return hn::LoadU(kBlock, stored_[4 * block + r] + 1 + (x - r - kLag * block) * kChannels);
    });
    if constexpr (kChannels == 4) return bytes;
    alignas(16) static constexpr std::array<std::uint8_t, 16> kSpread = {0, 1, 2, 0, 3, 4,  5,  0,
                                                                         6, 7, 8, 0, 9, 10, 11, 0};
    return hn::TableLookupBytes(bytes, hn::LoadDup128(kBytes, kSpread.data()));
  }

  HWY_INLINE void store(int r, std::ptrdiff_t x, Four pixels) const {
    if constexpr (kChannels == 3)
      pixels = pixels | hn::BitCast(kBytes, hn::Set(kPixels, 0xff000000));
#if HWY_MAX_BYTES >= 32
    hn::StoreU(hn::LowerHalf(kBlock, pixels), kBlock, restored_at(0, r, x - r));
    hn::StoreU(hn::UpperHalf(kBlock, pixels), kBlock, restored_at(1, r, x - r));
#else
    hn::StoreU(pixels, kBlock, restored_at(0, r, x - r));
#endif
  }

  const std::uint8_t* const* stored_;
  Rgba8* restored_;
  std::ptrdiff_t stride_;
  Four uses_left_, uses_up_, uses_corner_, averages_;
  Four left_ = hn::Zero(kBytes);
  Four up_ = hn::Zero(kBytes);
};

template <bool kAnyAverage, int kChannels>
HWY_INLINE void sweep(Wave<kChannels> wave, int width) {
  for (int x = 0; x < width + 3 + kLag; x += 4) wave.template advance<kAnyAverage>(x);
}

template <int kChannels>
void unfilter_strips(const std::uint8_t* rows, Size size, const RowSink& sink) {
  constexpr int kMargin = 8 + kLag;  // A wave overshoots both ends of a row.
  Raster<Rgba8> strip({size.width + 2 * kMargin, 1 + kRows});
  const std::size_t stored_bytes = 1 + static_cast<std::size_t>(size.width) * kChannels;

  for (int top = 0; top < size.height; top += kRows) {
    std::array<const std::uint8_t*, kRows> stored{};
    for (int r = 0; r < kRows; ++r)
      stored[r] = rows + std::min(top + r, size.height - 1) * stored_bytes;
    const Wave<kChannels> wave(stored.data(), &strip.at(kMargin, 1), strip.width);
    if (wave.any_average()) {
      sweep<true>(wave, size.width);
    } else {
      sweep<false>(wave, size.width);
    }
    for (int r = 0; r < kRows && top + r < size.height; ++r) {
      sink(top + r, strip.row(1 + r).subspan(kMargin, size.width));
    }
    std::ranges::copy(strip.row(kRows), strip.row(0).begin());
  }
}

bool unfilter_rgba(const std::uint8_t* rows, Size size, int channels, const RowSink& sink) {
  if (channels == 4) {
    unfilter_strips<4>(rows, size, sink);
  } else {
    unfilter_strips<3>(rows, size, sink);
  }
  return true;
}

#endif

}  // namespace
}  // namespace palkiln::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace palkiln {
namespace {

int predict(int filter, int left, int up, int corner) {
  if (filter == 1) return left;
  if (filter == 2) return up;
  if (filter == 3) return (left + up) / 2;
  const int to_left = std::abs(up - corner);
  const int to_up = std::abs(left - corner);
  const int to_corner = std::abs(left + up - 2 * corner);
  if (to_left <= to_up && to_left <= to_corner) return left;
  return to_up <= to_corner ? up : corner;
}

}  // namespace

void unfilter_row(int filter, std::span<std::uint8_t> row, std::span<const std::uint8_t> above,
                  std::size_t pixel_bytes) {
  if (filter == 0) return;
  for (std::size_t i = 0; i < pixel_bytes; ++i) row[i] += predict(filter, 0, above[i], 0);
  for (std::size_t i = pixel_bytes; i < row.size(); ++i) {
    row[i] += predict(filter, row[i - pixel_bytes], above[i], above[i - pixel_bytes]);
  }
}

bool unfilter_rgba(const std::uint8_t* rows, Size size, int channels, const RowSink& sink) {
  return PALKILN_DISPATCH(unfilter_rgba)(rows, size, channels, sink);
}

}  // namespace palkiln
#endif
