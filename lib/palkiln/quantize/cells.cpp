#include "palkiln/quantize/cells.h"

#include <algorithm>
#include <bit>
#include <limits>

#include "palkiln/color/linear_tables.h"
#include "palkiln/color/oklab_constants.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "palkiln/quantize/cells.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "palkiln/base/simd.h"

HWY_BEFORE_NAMESPACE();
namespace palkiln::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using FloatTag = hn::ScalableTag<float>;
using Floats = hn::Vec<FloatTag>;
constexpr FloatTag kFloats;
constexpr hn::RebindToSigned<FloatTag> kInts;
constexpr hn::RebindToUnsigned<FloatTag> kWords;
using Words = hn::Vec<decltype(kWords)>;
constexpr std::size_t kLanes = hn::MaxLanes(kFloats);
static_assert(std::endian::native == std::endian::little, "a pixel is read as 0xAABBGGRR");

#include "palkiln/color/metric_formula.h"

struct VectorMath {
  using Real = Floats;

  static HWY_INLINE Floats splat(float value) { return hn::Set(kFloats, value); }
  static HWY_INLINE Floats sqrt(Floats x) { return hn::Sqrt(x); }
  static HWY_INLINE Floats bits_of(Floats x) {
    return hn::ConvertTo(kFloats, hn::BitCast(kInts, x));
  }
  static HWY_INLINE Floats from_bits(Floats bits) {
    return hn::BitCast(kFloats, hn::ConvertTo(kInts, bits));
  }
  static HWY_INLINE Floats zero_unless_positive(Floats test, Floats value) {
    return hn::IfThenElseZero(test > hn::Zero(kFloats), value);
  }
};

using Formula = OklabFormula<VectorMath>;
using Triple = Formula::Triple;

template <class Columns>
HWY_INLINE Triple load(const Columns& from, std::size_t i) {
  return {hn::LoadU(kFloats, &from.x[i]), hn::LoadU(kFloats, &from.y[i]),
          hn::LoadU(kFloats, &from.z[i])};
}

template <class Columns>
HWY_INLINE Triple splat(const Columns& from, std::size_t i) {
  return {hn::Set(kFloats, from.x[i]), hn::Set(kFloats, from.y[i]), hn::Set(kFloats, from.z[i])};
}

HWY_INLINE void store(Triple value, CellPoints& to, std::size_t i) {
  hn::StoreU(value.x, kFloats, &to.x[i]);
  hn::StoreU(value.y, kFloats, &to.y[i]);
  hn::StoreU(value.z, kFloats, &to.z[i]);
}

HWY_INLINE Floats squared_distance(Triple p, Triple q) {
  return (p.x - q.x) * (p.x - q.x) + (p.y - q.y) * (p.y - q.y) + (p.z - q.z) * (p.z - q.z);
}

void locate_cell(Metric metric, std::uint32_t cell, CellPoints& points) {
  const std::uint32_t r = (cell & 63) * 4;
  const std::uint32_t g = (cell >> 6 & 63) * 4;
  const std::uint32_t b = (cell >> 12) * 4;
  const auto channel = [&](std::uint32_t byte) {
    return metric == Metric::kEuclidean ? static_cast<float>(byte) : kLinearOfByte[byte];
  };
  const std::array reds = {channel(r), channel(r + 1), channel(r + 2), channel(r + 3)};
  for (std::uint32_t i = 0; i < kCellColors; i += 4) {
    std::copy_n(reds.begin(), 4, &points.x[i]);
    std::fill_n(&points.y[i], 4, channel(g + (i >> 2 & 3)));
    std::fill_n(&points.z[i], 4, channel(b + (i >> 4)));
  }
  if (metric == Metric::kEuclidean) return;

  // A loop for each step: in one loop, the chain of dependent instructions would be too long for
  // the CPU to overlap two iterations.
  for (std::size_t i = 0; i < kCellColors; i += kLanes)
    store(Formula::cones(load(points, i)), points, i);
  for (float* column : {points.x.data(), points.y.data(), points.z.data()}) {
    for (std::size_t i = 0; i < kCellColors; i += kLanes)
      hn::StoreU(Formula::cube_root(hn::LoadU(kFloats, column + i)), kFloats, column + i);
  }
  for (std::size_t i = 0; i < kCellColors; i += kLanes) {
    const Triple lab = Formula::lab(load(points, i));
    store(metric == Metric::kOklabTuned ? Formula::tune(lab) : lab, points, i);
  }
}

// Lists, in order, the entries that may be nearest to some point of the cell: usually one to three.
//
// The points lie in a ball. By the triangle inequality, an entry cannot win if it is farther from
// the centre than the nearest entry is by more than the ball's diameter.
std::size_t list_rivals(const PackedEntries& entries, const CellPoints& points,
                        std::uint8_t* rivals) {
  const Triple first = splat(points, 0), last = splat(points, kCellColors - 1);
  const Floats half = hn::Set(kFloats, 0.5F);
  const Triple center = {(first.x + last.x) * half, (first.y + last.y) * half,
                         (first.z + last.z) * half};
  Floats radius = hn::Zero(kFloats);
  for (std::size_t i = 0; i < kCellColors; i += kLanes)
    radius = hn::Max(radius, squared_distance(load(points, i), center));
  radius = hn::Sqrt(hn::MaxOfLanes(kFloats, radius));

  constexpr std::size_t kWord = 64;
  const std::size_t end = (entries.count + kWord - 1) / kWord * kWord;
  std::array<float, kPaletteSize> distances;
  Floats least = hn::Set(kFloats, std::numeric_limits<float>::max());
  for (std::size_t i = 0; i < end; i += kLanes) {
    const Floats distance = squared_distance(load(entries, i), center);
    hn::StoreU(distance, kFloats, &distances[i]);
    least = hn::Min(least, distance);
  }
  const Floats reach = hn::Sqrt(hn::MinOfLanes(kFloats, least)) + radius + radius;
  // Rounding moves none of these distances by more than a millionth.
  const Floats limit = reach * reach * hn::Set(kFloats, 1.0001F);

  std::size_t count = 0;
  for (std::size_t word = 0; word < end; word += kWord) {
    std::uint64_t within = 0;
    for (std::size_t i = 0; i < kWord; i += kLanes) {
      std::array<std::uint8_t, 8> bits{};
      hn::StoreMaskBits(kFloats, hn::LoadU(kFloats, &distances[word + i]) <= limit, bits.data());
      within |= static_cast<std::uint64_t>(bits[0] | bits[1] << 8) << i;
    }
    for (; within != 0; within &= within - 1) rivals[count++] = word + std::countr_zero(within);
  }
  return count;
}

void solve_cell(const PackedEntries& entries, std::uint32_t cell, CellAnswers& answers) {
  CellPoints points;
  locate_cell(entries.metric, cell, points);
  std::array<std::uint8_t, kPaletteSize> rivals;
  const std::size_t count = list_rivals(entries, points, rivals.data());
  if (count == 1) return answers.fill(entries.index[rivals[0]]);

  std::array<float, kCellColors> least;
  std::array<std::int32_t, kCellColors> best{};
  least.fill(std::numeric_limits<float>::max());
  for (const std::uint8_t rival : std::span(rivals).first(count)) {
    const Triple entry = splat(entries, rival);
    const auto index = hn::Set(kInts, entries.index[rival]);
    for (std::size_t i = 0; i < kCellColors; i += kLanes) {
      const Floats distance = squared_distance(load(points, i), entry);
      const Floats before = hn::LoadU(kFloats, &least[i]);
      const auto wins = hn::RebindMask(kInts, distance < before);
      hn::StoreU(hn::IfThenElse(wins, index, hn::LoadU(kInts, &best[i])), kInts, &best[i]);
      hn::StoreU(hn::Min(before, distance), kFloats, &least[i]);
    }
  }
  std::ranges::copy(best, answers.begin());
}

HWY_INLINE Words load(const Rgba8* pixels) {
#if HWY_TARGET == HWY_SCALAR
  return hn::Set(kWords, std::bit_cast<std::uint32_t>(*pixels));
#else
  return hn::BitCast(kWords, hn::LoadU(hn::Repartition<std::uint8_t, FloatTag>(), &pixels->r));
#endif
}

// Moves the bits of `mask << kShift` down to `mask`.
template <int kShift>
HWY_INLINE Words field(Words words, std::uint32_t mask) {
  return hn::And(hn::ShiftRight<kShift>(words), hn::Set(kWords, mask));
}

void address_pixels(std::span<const Rgba8> pixels, const Keying& keying, std::uint32_t hole_cell,
                    std::uint32_t* cells, std::uint32_t* positions, AddressedPixels& result) {
  const auto threshold = hn::Set(kWords, std::uint32_t{keying.alpha_threshold} << 24);
  const auto key = hn::Set(
      kWords, keying.color ? std::bit_cast<std::uint32_t>(with_alpha(*keying.color, 0)) : ~0U);
  const auto holes_among = [&](Words p) HWY_ATTR {
    return hn::Or(p < threshold, field<0>(p, 0xffffff) == key);
  };
  const auto all_holes = [&](std::size_t i) HWY_ATTR {
    return hn::AllTrue(kWords, holes_among(load(&pixels[i])));
  };

  // Most of a sprite is the holes around it.
  std::size_t begin = 0, end = pixels.size();
  while (begin + kLanes <= end && all_holes(begin)) begin += kLanes;
  while (begin + kLanes <= end && all_holes(end - kLanes)) end -= kLanes;

  auto any_holes = hn::FirstN(kWords, pixels.size() - (end - begin));
  std::size_t i = begin;
  for (; i + kLanes <= end; i += kLanes) {
    const Words p = load(&pixels[i]);
    const auto holes = holes_among(p);
    const Words cell = field<2>(p, 63) | field<4>(p, 63 << 6) | field<6>(p, 63 << 12);
    hn::StoreU(hn::IfThenElse(holes, hn::Set(kWords, hole_cell), cell), kWords, cells + i);
    hn::StoreU(field<0>(p, 3) | field<6>(p, 3 << 2) | field<12>(p, 3 << 4), kWords, positions + i);
    any_holes = hn::Or(any_holes, holes);
  }

  bool found = !hn::AllFalse(kWords, any_holes);
  for (; i < end; ++i) {
    const bool hole = keying.is_hole(pixels[i]);
    cells[i] = hole ? hole_cell : cell_of(pixels[i].rgb());
    positions[i] = position_in_cell(pixels[i].rgb());
    found = found || hole;
  }
  result = {found, begin, end};
}

}  // namespace
}  // namespace palkiln::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace palkiln {

PackedEntries::PackedEntries(const PaletteScan& scan)
    : metric(scan.metric()), count(scan.entries().size()) {
  constexpr float kFarAway = 1e9;
  for (std::size_t i = 0; i < kPaletteSize; ++i) {
    const auto entry = i < count ? scan.entries()[i] : PaletteScan::Entry{{kFarAway, 0, 0}};
    x[i] = entry.point.x;
    y[i] = entry.point.y;
    z[i] = entry.point.z;
    index[i] = entry.index;
  }
}

CellPoints locate_cell(Metric metric, std::uint32_t cell) {
  CellPoints points;
  PALKILN_DISPATCH(locate_cell)(metric, cell, points);
  return points;
}

CellAnswers solve_cell(const PackedEntries& entries, std::uint32_t cell) {
  CellAnswers answers;
  PALKILN_DISPATCH(solve_cell)(entries, cell, answers);
  return answers;
}

AddressedPixels address_pixels(std::span<const Rgba8> pixels, const Keying& keying,
                               std::uint32_t hole_cell, std::uint32_t* cells,
                               std::uint32_t* positions) {
  AddressedPixels result;
  PALKILN_DISPATCH(address_pixels)(pixels, keying, hole_cell, cells, positions, result);
  return result;
}

}  // namespace palkiln
#endif
