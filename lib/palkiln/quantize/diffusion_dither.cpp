#include "palkiln/quantize/diffusion_dither.h"

#include <algorithm>
#include <array>
#include <utility>

#include "palkiln/base/bytes.h"
#include "palkiln/base/parallel.h"
#include "palkiln/image/tiling.h"
#include "palkiln/quantize/light.h"

namespace palkiln {
namespace {

constexpr int kWarmUpRows = 16;  // Above a band, or at the bottom of a tile.

// Where the palette cannot reach a colour at all, the error would pile up without a bound, and
// smear into what comes next. But the bound must let it span the palette's widest gap.
float error_bound(const Palette& palette, const IndexSet& entries) {
  constexpr float kLeastBound = 0.25;
  float widest = 0;
  for (const auto channel : {&Srgb8::r, &Srgb8::g, &Srgb8::b}) {
    std::array<bool, 256> occurs{};
    for (const std::uint8_t index : entries.indices()) occurs[palette[index].*channel] = true;
    float last = 1;
    for (int byte = 0; byte < 256; ++byte) {
      if (occurs[byte])
        widest = std::max(widest, kLinearOfByte[byte] - std::exchange(last, kLinearOfByte[byte]));
    }
  }
  return kLeastBound + widest;
}

// Some rows of the picture, through which the error runs from the top down. It starts `warm_up`
// rows above them, so as to arrive with the error that they would have inherited.
struct Band {
  int top = 0, bottom = 0, warm_up = 0;
};

// Each pixel waits for the one before it. Several bands that step together hide that wait.
template <std::size_t kLanes>
class Diffuser {
 public:
  Diffuser(const ErrorFeedback& feedback, const QuantizeOptions& options, const RgbaImage& image,
           IndexedImage& result)
      : feedback_(feedback),
        strength_(options.dither_strength),
        image_(image),
        is_tile_(options.wrap),
        result_(result),
        bound_(error_bound(feedback.palette(), feedback.entries())) {}

  // The bands have the same warm-up, and none is taller than the first.
  void run(const std::array<Band, kLanes>& bands) {
    const int width = image_.width;
    here_ = below_ = std::vector<Lights>(width + 2);
    Bytes unused(width);
    const Bytes solid(width);
    for (int row = -bands[0].warm_up; row < bands[0].bottom - bands[0].top; ++row) {
      for (std::size_t i = 0; i < kLanes; ++i) {
        const int y = wrap(bands[i].top + row, image_.height);
        lanes_[i].colors = image_.row(y).data();
        lanes_[i].holes = result_.holes.empty() ? solid.data() : result_.holes.row(y).data();
        lanes_[i].indices = row >= 0 && bands[i].top + row < bands[i].bottom ? result_.row(y).data()
                                                                             : unused.data();
      }
      const int step = row % 2 == 0 ? 1 : -1;
      for (int x = step > 0 ? 0 : width - 1; x >= 0 && x < width; x += step)
        diffuse_column(x, step);
      end_row(step);
    }
  }

 private:
  struct Lane {
    const Rgba8* colors = nullptr;
    const std::uint8_t* holes = nullptr;
    std::uint8_t* indices = nullptr;
  };

  // The red of every lane, then the green and then the blue, which the compiler adds as vectors.
  using Lights = std::array<float, 3 * kLanes>;

  static Light get(const Lights& lights, std::size_t i) {
    return {lights[i], lights[kLanes + i], lights[2 * kLanes + i]};
  }

  static void put(Lights& lights, std::size_t i, Light light) {
    lights[i] = light.r;
    lights[kLanes + i] = light.g;
    lights[2 * kLanes + i] = light.b;
  }

  static void add(Lights& sum, const Lights& more, float factor = 1) {
    for (std::size_t k = 0; k < sum.size(); ++k) sum[k] += more[k] * factor;
  }

  void diffuse_column(int x, int step) {
    Lights errors = std::exchange(ahead_, {});
    if (std::ranges::all_of(lanes_, [x](const Lane& lane) { return lane.holes[x] != 0; })) return;
    add(errors, here_[x + 1]);
    Lights sources;
    for (std::size_t i = 0; i < kLanes; ++i) put(sources, i, Light::of(lanes_[i].colors[x].rgb()));
    Lights wanted = sources;
    add(wanted, errors);

    std::array<Rgba8, kLanes> encoded;
    std::array<std::uint8_t, kLanes> chosen{};
    for (std::size_t i = 0; i < kLanes; ++i) encoded[i] = with_alpha(get(wanted, i).encoded());
    if constexpr (kLanes == 1) {
      chosen[0] = feedback_.matcher().nearest(encoded[0].rgb());
    } else {
      feedback_.matcher().match(encoded, {}, 0, chosen);
    }

    Lights shown = wanted;  // So that a hole leaves no error.
    for (std::size_t i = 0; i < kLanes; ++i) {
      if (lanes_[i].holes[x] != 0) continue;
      const std::uint8_t index =
          feedback_.reconsider(chosen[i], encoded[i].rgb(), get(sources, i), get(errors, i));
      lanes_[i].indices[x] = index;
      put(shown, i, feedback_.light_of(index));
    }
    Lights sixteenth;
    for (std::size_t k = 0; k < sixteenth.size(); ++k)
      sixteenth[k] = std::min(std::max(wanted[k] - shown[k], -bound_), bound_) * (strength_ / 16);
    add(ahead_, sixteenth, 7);
    add(below_[x + 1 - step], sixteenth, 3);
    add(below_[x + 1], sixteenth, 5);
    add(below_[x + 1 + step], sixteenth);
  }

  void end_row(int step) {
    const int width = image_.width;
    if (is_tile_) {
      add(below_[width], below_[0]);
      add(below_[1], below_[width + 1]);
      add(below_[step > 0 ? 1 : width], ahead_);
    }
    ahead_ = {};
    here_.swap(below_);
    std::ranges::fill(below_, Lights{});
  }

  const ErrorFeedback& feedback_;
  float strength_;
  const RgbaImage& image_;
  bool is_tile_;
  IndexedImage& result_;
  float bound_;
  std::array<Lane, kLanes> lanes_;
  std::vector<Lights> here_,
      below_;  // What this row and the next inherit, with a cell to spare at each end.
  Lights ahead_{};
};

}  // namespace

void dither_diffusion(const ErrorFeedback& feedback, const QuantizeOptions& options,
                      const RgbaImage& image, IndexedImage& result) {
  constexpr int kLanes = 8, kGroups = 2, kLeastHeight = 640;
  if (options.exact_dither || image.height < kLeastHeight)
    return Diffuser<1>(feedback, options, image, result)
        .run({{{0, image.height, options.wrap ? kWarmUpRows : 0}}});

  // An even number of rows, so that the turns of one band go on in the next.
  const int rows = ((image.height - 1) / (2 * kLanes * kGroups) + 1) * 2;
  parallel_for(kGroups, [&](std::size_t group) {
    std::array<Band, kLanes> bands;
    for (int lane = 0; lane < kLanes; ++lane) {
      const int top = (static_cast<int>(group) * kLanes + lane) * rows;
      bands[lane] = {top, std::min(top + rows, image.height), kWarmUpRows};
    }
    Diffuser<kLanes>(feedback, options, image, result).run(bands);
  });
}

}  // namespace palkiln
