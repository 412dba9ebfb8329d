#include "palkiln/quantize/diffusion_bands.h"

#include <algorithm>
#include <array>
#include <bit>
#include <vector>

#include "palkiln/image/tiling.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "palkiln/quantize/diffusion_bands.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "palkiln/base/simd.h"

HWY_BEFORE_NAMESPACE();
namespace palkiln::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using FloatTag = hn::CappedTag<float, kBandsAtOnce>;
using Floats = hn::Vec<FloatTag>;
constexpr FloatTag kFloats;
constexpr hn::RebindToSigned<FloatTag> kInts;
using Ints = hn::Vec<decltype(kInts)>;
constexpr int kLanes = hn::MaxLanes(kFloats);

// A Light for each lane.
struct Lights {
  Floats r, g, b;
};

// A Light for each band, in memory.
struct StoredLights {
  std::array<float, kBandsAtOnce> r{}, g{}, b{};
};

HWY_INLINE Lights operator+(Lights p, Lights q) { return {p.r + q.r, p.g + q.g, p.b + q.b}; }
HWY_INLINE Lights operator-(Lights p, Lights q) { return {p.r - q.r, p.g - q.g, p.b - q.b}; }
HWY_INLINE Lights operator*(Lights p, Floats k) { return {p.r * k, p.g * k, p.b * k}; }
HWY_INLINE Floats squared_length(Lights p) { return p.r * p.r + p.g * p.g + p.b * p.b; }
HWY_INLINE Floats splat(float value) { return hn::Set(kFloats, value); }

HWY_INLINE Lights clamp(Lights p, float least, float most) {
  const Floats low = splat(least), high = splat(most);
  return {hn::Clamp(p.r, low, high), hn::Clamp(p.g, low, high), hn::Clamp(p.b, low, high)};
}

HWY_INLINE Lights load(const StoredLights& from, int i) {
  return {hn::LoadU(kFloats, &from.r[i]), hn::LoadU(kFloats, &from.g[i]),
          hn::LoadU(kFloats, &from.b[i])};
}

HWY_INLINE void store(Lights lights, StoredLights& to, int i) {
  hn::StoreU(lights.r, kFloats, &to.r[i]);
  hn::StoreU(lights.g, kFloats, &to.g[i]);
  hn::StoreU(lights.b, kFloats, &to.b[i]);
}

template <int kByte>
HWY_INLINE Ints byte_at(Ints words) {
  return hn::And(hn::ShiftRight<8 * kByte>(words), hn::Set(kInts, 255));
}

// Chooses entries as ErrorFeedback does, but once for each box of a grid over the colours. That is
// close enough, since what a choice misses is handed on exactly.
//
// A column of pixels takes three steps, `ask`, `look_up` and `choose`, each for all the bands. As
// one step, its chain of dependent instructions would be too long for the CPU to overlap two.
class Chooser {
 public:
  explicit Chooser(const Diffusion& diffusion)
      : feedback_(diffusion.feedback), known_(diffusion.boxes) {
    for (int index = 0; index < kPaletteSize; ++index) {
      const Light light = feedback_.light_of(index);
      entries_[index] = {light.r, light.g, light.b, static_cast<float>(index)};
    }
  }

  // Notes what the bands from `i` on want: their colours plus their errors.
  HWY_INLINE void ask(int i, Lights colors, Lights errors) {
    const Lights wanted = colors + errors;
    store(wanted, wanted_, i);
    hn::StoreU(box_of(wanted), kInts, &boxes_[i]);
    hn::StoreU(box_of(colors), kInts, &own_boxes_[i]);
    hn::StoreU(squared_length(errors), kFloats, &squared_errors_[i]);
  }

  // Finds two entries for each band. `plain` is the exact answer for the colours. It stands while
  // the error leaves a colour in its box.
  HWY_INLINE void look_up(const std::array<std::int32_t, kBandsAtOnce>& plain) {
#pragma GCC unroll 16
    for (int band = 0; band < kBandsAtOnce; ++band) {
      const std::int32_t answer = answer_of(boxes_[band]);
      first_[band] = entries_[(boxes_[band] == own_boxes_[band] ? plain[band] : answer) & 255];
      second_[band] = entries_[answer >> 8];
    }
  }

  // Returns what the chosen `indices` fall short of what was wanted.
  HWY_INLINE Lights choose(int i, Ints& indices) const {
    const Lights wanted = load(wanted_, i);
    Floats first, second;
    const Lights left = wanted - load_entries(&first_[i], first);
    const Lights other = wanted - load_entries(&second_[i], second);
    const auto is_large = hn::LoadU(kFloats, &squared_errors_[i]) >=
                          splat(ErrorFeedback::kLargeError * ErrorFeedback::kLargeError);
    const auto wins = hn::And(is_large, squared_length(other) < squared_length(left));
    indices = hn::ConvertTo(kInts, hn::IfThenElse(wins, second, first));
    return {hn::IfThenElse(wins, other.r, left.r), hn::IfThenElse(wins, other.g, left.g),
            hn::IfThenElse(wins, other.b, left.b)};
  }

 private:
  // Red, green, blue and the index. Copying these whole is quicker than a gather for each.
  using Entry = std::array<float, 4>;

  // The grid is even in the square root of light, which is close to sRGB and cheap to compute.
  static constexpr int kBits = 6, kSide = 1 << kBits;
  static_assert(kSide * kSide * kSide == kDiffusionBoxes);

  static HWY_INLINE Lights load_entries(const Entry* entries, Floats& indices) {
    Floats r, g, b;
    hn::LoadInterleaved4(kFloats, entries->data(), r, g, b, indices);
    return {r, g, b};
  }

  static HWY_INLINE Ints grid_step_of(Floats light) {
    return hn::ConvertTo(kInts, hn::Sqrt(light) * splat(kSide - 1) + splat(0.5F));
  }

  static HWY_INLINE Ints box_of(Lights lights) {
    const Lights within = clamp(lights, 0, 1);
    return grid_step_of(within.r) | hn::ShiftLeft<kBits>(grid_step_of(within.g)) |
           hn::ShiftLeft<2 * kBits>(grid_step_of(within.b));
  }

  // Two threads may solve a box at once, and then store the same answer.
  HWY_INLINE std::int32_t answer_of(std::int32_t box) const {
    std::int32_t inverted = known_[box].load(std::memory_order_relaxed);
    if (inverted == 0) [[unlikely]]
      known_[box].store(inverted = solve(box) ^ 0xffff, std::memory_order_relaxed);
    return inverted ^ 0xffff;
  }

  HWY_NOINLINE std::int32_t solve(std::int32_t box) const {
    const auto middle = [box](int channel) {
      const float root = static_cast<float>((box >> (channel * kBits)) % kSide) / (kSide - 1);
      return root * root;
    };
    const Srgb8 color = Light{middle(0), middle(1), middle(2)}.encoded();
    return feedback_.fallback().nearest(color) << 8 | feedback_.matcher().nearest(color);
  }

  const ErrorFeedback& feedback_;
  std::array<Entry, kPaletteSize> entries_{};
  // For each box, the matcher's index and above it the fallback's. The bits are inverted, so that
  // the 0 of an unsolved box is a rare answer, and not black.
  std::atomic<std::uint16_t>* known_;

  // The column of pixels that `ask`, `look_up` and `choose` are working on.
  StoredLights wanted_;
  std::array<float, kBandsAtOnce> squared_errors_{};
  std::array<std::int32_t, kBandsAtOnce> boxes_{}, own_boxes_{};
  std::array<Entry, kBandsAtOnce> first_{}, second_{};
};

// One row of each band, interleaved so that a column of them is a vector.
struct Column {
  static constexpr std::int32_t kHole = 256;  // Its low byte is the index that a hole has.
  std::array<std::int32_t, kBandsAtOnce> colors{}, indices{};
};

// Calls `copy(band, x, part)` for each band and each part of `columns`, which begins at `x`. A part
// stays in the cache until every band has copied it.
template <class Copy>
void for_each_part(std::span<Column> columns, Copy copy) {
  constexpr std::size_t kPart = 64;
  for (std::size_t x = 0; x < columns.size(); x += kPart) {
    for (int band = 0; band < kBandsAtOnce; ++band)
      copy(band, static_cast<int>(x), columns.subspan(x, std::min(kPart, columns.size() - x)));
  }
}

void read_part(const RgbaImage& image, const IndexedImage& plain, Point start, int band,
               std::span<Column> part) {
  const Rgba8* const colors = &image.at(start.x, start.y);
  const std::uint8_t* const indices = &plain.at(start.x, start.y);
  const std::uint8_t* const holes =
      plain.holes.empty() ? nullptr : &plain.holes.at(start.x, start.y);
  for (std::size_t x = 0; x < part.size(); ++x) {
    part[x].colors[band] = std::bit_cast<std::int32_t>(colors[x]);
    part[x].indices[band] = holes != nullptr && holes[x] != 0 ? Column::kHole : indices[x];
  }
}

// Rewrites the indices of `columns`, in the direction `step`. `errors` holds what they inherit, and
// then what the next rows do. It has a cell to spare at each end.
void diffuse_rows(const Diffusion& diffusion, Chooser& chooser,
                  std::span<const std::int32_t> entries, int step, std::span<Column> columns,
                  std::span<StoredLights> errors) {
  const int width = static_cast<int>(columns.size());
  const int first = step > 0 ? 0 : width - 1, last = width - 1 - first;
  const float bound = diffusion.bound;
  const Floats sixteenth = splat(diffusion.sixteenth);
  const float* const linear = kLinearOfByte.data();
  StoredLights* const inherited = &errors[1];

  // A sixteenth of the previous pixel's error, and what the pixel below that one has so far.
  StoredLights previous, below;
  for (int x = first; x != last + step; x += step) {
    for (int i = 0; i < kBandsAtOnce; i += kLanes) {
      const Ints colors = hn::LoadU(kInts, &columns[x].colors[i]);
      chooser.ask(i,
                  {hn::GatherIndex(kFloats, linear, byte_at<0>(colors)),
                   hn::GatherIndex(kFloats, linear, byte_at<1>(colors)),
                   hn::GatherIndex(kFloats, linear, byte_at<2>(colors))},
                  load(inherited[x], i) + load(previous, i) * splat(7));
    }
    chooser.look_up(columns[x].indices);
    for (int i = 0; i < kBandsAtOnce; i += kLanes) {
      const Ints plain = hn::LoadU(kInts, &columns[x].indices[i]);
      // A hole, or a pixel whose colour the palette has, keeps its index and hands on no error.
      const Ints unlike = hn::Xor(hn::GatherIndex(kInts, entries.data(), byte_at<0>(plain)),
                                  hn::LoadU(kInts, &columns[x].colors[i]));
      const auto is_settled = hn::Or(plain == hn::Set(kInts, Column::kHole),
                                     hn::ShiftLeft<8>(unlike) == hn::Zero(kInts));
      Ints indices;
      const Lights left = chooser.choose(i, indices);
      hn::StoreU(hn::IfThenElse(is_settled, byte_at<0>(plain), indices), kInts,
                 &columns[x].indices[i]);
      const Lights error = clamp(left, -bound, bound) *
                           hn::IfThenZeroElse(hn::RebindMask(kFloats, is_settled), sixteenth);
      store(load(below, i) + error * splat(3), inherited[x - step], i);
      store(load(previous, i) + error * splat(5), below, i);
      store(error, previous, i);
    }
  }
  inherited[last] = below;
  for (int i = 0; diffusion.is_tile && i < kBandsAtOnce; i += kLanes) {
    store(load(inherited[last], i) + load(inherited[first - step], i), inherited[last], i);
    store(load(inherited[first], i) + load(previous, i) * splat(7 + 1), inherited[first], i);
  }
}

void diffuse_bands(const Diffusion& diffusion, const RgbaImage& image, const IndexedImage& plain,
                   Bands bands, Raster<std::uint8_t>& result) {
  Chooser chooser(diffusion);
  std::array<std::int32_t, kPaletteSize> entries{};
  std::ranges::transform(colors_of(diffusion.feedback.palette()), entries.begin(),
                         [](Rgba8 color) { return std::bit_cast<std::int32_t>(color); });
  std::vector<Column> columns(image.width);
  std::vector<StoredLights> errors(image.width + 2);
  for (int row = -kWarmUpRows; row < bands.height; ++row) {
    const auto row_of = [&](int band) { return bands.top + band * bands.height + row; };
    for_each_part(columns, [&](int band, int x, std::span<Column> part) {
      if (row_of(band) >= 0 || diffusion.is_tile)
        return read_part(image, plain, {x, wrap(row_of(band), image.height)}, band, part);
      for (Column& column : part) column.indices[band] = Column::kHole;
    });
    diffuse_rows(diffusion, chooser, entries, row % 2 == 0 ? 1 : -1, columns, errors);
    if (row < 0) continue;
    for_each_part(columns, [&](int band, int x, std::span<Column> part) {
      if (row_of(band) >= image.height) return;
      std::uint8_t* index = &result.at(x, row_of(band));
      for (const Column& column : part) *index++ = column.indices[band];
    });
  }
}

}  // namespace
}  // namespace palkiln::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace palkiln {

void diffuse_bands(const Diffusion& diffusion, const RgbaImage& image, const IndexedImage& plain,
                   Bands bands, Raster<std::uint8_t>& result) {
  PALKILN_DISPATCH(diffuse_bands)(diffusion, image, plain, bands, result);
}

}  // namespace palkiln
#endif
