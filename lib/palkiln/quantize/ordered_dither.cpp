#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include "palkiln/base/parallel.h"
#include "palkiln/quantize/dither.h"
#include "palkiln/quantize/light.h"

namespace palkiln {
namespace {

constexpr double kSpread =
    24;  // Of Bayer's offsets, in sRGB steps: about the gaps in a game palette.

// A larger matrix has more levels, but spreads its rarest entries too far apart to blend.
constexpr int kRanks = 16;
constexpr std::array<std::uint8_t, kRanks> kBayerMatrix = {0, 8,  2, 10, 12, 4, 14, 6,
                                                           3, 11, 1, 9,  15, 7, 13, 5};

// Replaces each pixel that is neither a hole nor exact by `pick(color, rank)`. `make_pick` is
// called once for each band of rows, so that a `pick` may keep notes.
template <class MakePick>
void dither_ordered(const Palette& palette, const RgbaImage& image, IndexedImage& result,
                    MakePick make_pick) {
  constexpr int kBandPixels = 1 << 19;
  const int rows = kBandPixels / image.width;
  const Point origin = image.origin.value_or(Point{});
  parallel_for((image.height + rows - 1) / rows, [&](std::size_t band) {
    auto pick = make_pick();
    const int top = static_cast<int>(band) * rows;
    for (int y = top; y < std::min(top + rows, image.height); ++y) {
      for (int x = 0; x < image.width; ++x) {
        const Srgb8 color = image.at(x, y).rgb();
        if (result.is_hole(x, y) || palette[result.at(x, y)] == color) continue;
        result.at(x, y) =
            pick(color, kBayerMatrix[((y - origin.y) & 3) * 4 + ((x - origin.x) & 3)]);
      }
    }
  });
}

// Thomas Knoll's pattern dither: each choice makes up for the error of those before it.
class Mixer {
 public:
  Mixer(const DitherContext& context, std::size_t pixels)
      : context_(context),

        known_(std::bit_ceil(std::min<std::size_t>(pixels / 8 + 1, 1 << 15))) {
    for (int index = 0; index < kPaletteSize; ++index) {
      order_[index] =
          static_cast<std::uint32_t>(context.feedback.light_of(index).luminance() * 0xffff00) << 8 |
          index;
    }
  }

  std::uint8_t operator()(Srgb8 color, int rank) {
    const std::uint32_t number = to_number(color);
    Mix& mix = known_[(number * 0x9e3779b1 >> 16) & (known_.size() - 1)];
    if (mix.color != number) mix = mix_for(color);
    return mix.indices[rank];
  }

 private:
  struct Mix {
    std::uint32_t color = ~0U;
    std::array<std::uint8_t, kRanks> indices{};  // Darkest first.
  };

  Mix mix_for(Srgb8 color) const {
    constexpr float kGain = 0.65;  // Making up for all the error at once brings in louder entries.
    const Light wanted = Light::of(color);
    std::array<std::uint32_t, kRanks> chosen{};
    Light error;
    for (std::uint32_t& choice : chosen) {
      const std::uint8_t index =
          context_.feedback.choose(wanted, error * (kGain * context_.strength));
      error += wanted - context_.feedback.light_of(index);
      choice = order_[index];
    }
    std::ranges::sort(chosen);
    Mix mix{to_number(color)};
    std::ranges::copy(chosen, mix.indices.begin());  // The low byte is the index.
    return mix;
  }

  const DitherContext& context_;

  std::array<std::uint32_t, kPaletteSize> order_{};
  std::vector<Mix> known_;
};

}  // namespace

void dither_bayer(const DitherContext& context, const RgbaImage& image, IndexedImage& result) {
  std::array<int, kRanks> offsets{};
  for (int rank = 0; rank < kRanks; ++rank) {
    offsets[rank] =
        static_cast<int>(std::lround(((rank + 0.5) / kRanks - 0.5) * kSpread * context.strength));
  }
  const auto pick = [&](Srgb8 color, int rank) {
    const auto moved = [&](int value) -> std::uint8_t {
      return std::clamp(value + offsets[rank], 0, 255);
    };
    return context.matcher.nearest({moved(color.r), moved(color.g), moved(color.b)});
  };
  dither_ordered(context.palette, image, result, [&] { return pick; });
}

void dither_pattern(const DitherContext& context, const RgbaImage& image, IndexedImage& result) {
  dither_ordered(context.palette, image, result,
                 [&] { return Mixer(context, image.pixels.size()); });
}

}  // namespace palkiln
