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

// A pixel that is neither a hole nor exactly an entry.
struct Site {
  Srgb8 color;
  std::uint8_t rank;
  std::uint8_t* index;
};

// Hands each row's sites to `make_picker()`, which is called once for a band of rows, so that a
// picker may keep notes.
template <class MakePicker>
void dither_ordered(const Palette& palette, const RgbaImage& image, IndexedImage& result,
                    MakePicker make_picker) {
  constexpr int kBandPixels = 1 << 19;
  const int rows = kBandPixels / image.width;
  const Point origin = image.origin.value_or(Point{});
  parallel_for((image.height + rows - 1) / rows, [&](std::size_t band) {
    auto pick = make_picker();
    std::vector<Site> sites;
    const int top = static_cast<int>(band) * rows;
    for (int y = top; y < std::min(top + rows, image.height); ++y) {
      sites.clear();
      for (int x = 0; x < image.width; ++x) {
        const Srgb8 color = image.at(x, y).rgb();
        if (result.is_hole(x, y) || palette[result.at(x, y)] == color) continue;
        sites.push_back({color, kBayerMatrix[((y - origin.y) & 3) * 4 + ((x - origin.x) & 3)],
                         &result.at(x, y)});
      }
      pick(sites);
    }
  });
}

// Thomas Knoll's pattern dither: a colour becomes a mix of 16 entries, each of which makes up for
// the error of those before it, and a pixel takes the one of its rank in lightness.
class Mixer {
 public:
  explicit Mixer(const DitherContext& context)
      : context_(context), known_(known_to_this_thread()) {}

  void operator()(std::span<const Site> sites) {
    for (Site site : sites) {
      if (!context_.is_exact) site.color = on_grid(site.color, site.rank);
      if (const Mix& mix = slot_for(site.color); mix.key == key_of(site.color)) {
        *site.index = mix.indices[site.rank];
      } else {
        waiting_.push_back(site);
        if (waiting_.size() == kBatch) mix_waiting();
      }
    }
    mix_waiting();
  }

 private:
  // One colour's choices depend on each other, so several colours are mixed side by side.
  static constexpr std::size_t kBatch = ErrorFeedback::kBatch;
  static constexpr float kGain =
      0.65;  // Making up for all the error at once brings in louder entries.

  struct Mix {
    std::uint64_t key = 0;
    std::array<std::uint8_t, kRanks> indices{};  // Darkest first.
  };

  // A render has far too many colours to mix each. So only those of a coarse grid are mixed, and
  // the pixels of a colour between them go to the corners around it, in the shares that average to
  // it.
  static Srgb8 on_grid(Srgb8 color, int rank) {
    // Each run of ranks must hold every offset, or the lighter entries would get the higher ones.
    static constexpr std::array<int, kRanks> kOffsets = {0, 3, 1, 2, 2, 1, 3, 0,
                                                         3, 0, 2, 1, 1, 2, 0, 3};
    const auto snap = [&](int value) {
      return static_cast<std::uint8_t>(std::min(255, (value + kOffsets[rank]) & ~3));
    };
    return {snap(color.r), snap(color.g), snap(color.b)};
  }

  // The frames of an animation share most of their colours, so mixes are kept between pictures.
  static constexpr int kSlotBits = 17;
  static std::span<Mix> known_to_this_thread() {
    thread_local std::vector<Mix> known(1 << kSlotBits);
    return known;
  }

  std::uint64_t key_of(Srgb8 color) const {
    return context_.feedback.serial() << 24 | to_number(color);
  }
  Mix& slot_for(Srgb8 color) {
    return known_[key_of(color) * 0x9e3779b97f4a7c15 >> (64 - kSlotBits)];
  }

  void mix_waiting() {
    const std::size_t count = waiting_.size();
    if (count == 0) return;
    std::array<Light, kBatch> colors, errors;
    std::array<std::array<std::uint8_t, kBatch>, kRanks> chosen{};
    for (std::size_t i = 0; i < count; ++i) colors[i] = Light::of(waiting_[i].color);
    for (auto& choices : chosen) {
      context_.feedback.choose(colors, errors, std::span(choices).first(count));
      for (std::size_t i = 0; i < count; ++i) {
        errors[i] +=
            (colors[i] - context_.feedback.light_of(choices[i])) * (kGain * context_.strength);
      }
    }

    for (std::size_t i = 0; i < count; ++i) {
      // Counting smaller keys sorts without a branch.
      std::array<std::int16_t, kRanks> keys{};
      for (int k = 0; k < kRanks; ++k)
        keys[k] = context_.feedback.lightness_order(chosen[k][i]) * kRanks + k;
      std::array<std::int16_t, kRanks> places{};
      for (const std::int16_t key : keys) {
        for (int k = 0; k < kRanks; ++k) places[k] += key < keys[k] ? 1 : 0;
      }
      Mix& mix = slot_for(waiting_[i].color);
      mix.key = key_of(waiting_[i].color);
      for (int k = 0; k < kRanks; ++k) mix.indices[places[k]] = chosen[k][i];
      *waiting_[i].index = mix.indices[waiting_[i].rank];
    }
    waiting_.clear();
  }

  const DitherContext& context_;
  std::span<Mix> known_;
  std::vector<Site> waiting_;
};

}  // namespace

void dither_bayer(const DitherContext& context, const RgbaImage& image, IndexedImage& result) {
  std::array<int, kRanks> offsets{};
  for (int rank = 0; rank < kRanks; ++rank) {
    offsets[rank] =
        static_cast<int>(std::lround(((rank + 0.5) / kRanks - 0.5) * kSpread * context.strength));
  }
  const auto pick = [&](std::span<const Site> sites) {
    for (const Site& site : sites) {
      const auto moved = [&](int value) -> std::uint8_t {
        return std::clamp(value + offsets[site.rank], 0, 255);
      };
      *site.index =
          context.matcher.nearest({moved(site.color.r), moved(site.color.g), moved(site.color.b)});
    }
  };
  dither_ordered(context.palette, image, result, [&] { return pick; });
}

void dither_pattern(const DitherContext& context, const RgbaImage& image, IndexedImage& result) {
  dither_ordered(context.palette, image, result, [&] { return Mixer(context); });
}

}  // namespace palkiln
