#include <algorithm>
#include <array>
#include <utility>

#include "palkiln/base/bytes.h"
#include "palkiln/base/parallel.h"
#include "palkiln/image/tiling.h"
#include "palkiln/quantize/dither.h"
#include "palkiln/quantize/light.h"

namespace palkiln {
namespace {

constexpr int kWarmUpRows = 16;  // Of a tile's bottom, to learn what its top inherits.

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

Light bounded(Light error, float limit) {
  const auto bound = [&](float value) { return std::min(std::max(value, -limit), limit); };
  return {bound(error.r), bound(error.g), bound(error.b)};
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
  Diffuser(const DitherContext& context, const RgbaImage& image, bool is_tile, IndexedImage& result)
      : context_(context),
        image_(image),
        is_tile_(is_tile),
        result_(result),
        bound_(error_bound(context.palette, context.feedback.entries())) {}

  // The bands have the same warm-up, and none is taller than the first.
  void run(const std::array<Band, kLanes>& bands) {
    const int width = image_.width;
    for (Lane& lane : lanes_) lane.here = lane.below = std::vector<Light>(width + 2);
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
      for (Lane& lane : lanes_) end_row(lane, step);
    }
  }

 private:
  struct Lane {
    std::vector<Light> here,
        below;  // What this row and the next inherit, with a cell to spare at each end.
    Light ahead;
    const Rgba8* colors = nullptr;
    const std::uint8_t* holes = nullptr;
    std::uint8_t* indices = nullptr;
  };

  void diffuse_column(int x, int step) {
    if (std::ranges::all_of(lanes_, [x](const Lane& lane) { return lane.holes[x] != 0; })) {
      for (Lane& lane : lanes_) lane.ahead = {};
      return;
    }
    std::array<Light, kLanes> sources, errors;
    std::array<std::uint8_t, kLanes> chosen{};
    for (std::size_t i = 0; i < kLanes; ++i) {
      sources[i] = Light::of(lanes_[i].colors[x].rgb());
      errors[i] = lanes_[i].here[x + 1] + lanes_[i].ahead;
    }
    if constexpr (kLanes == 1) {
      chosen[0] = context_.feedback.choose(sources[0], errors[0]);
    } else {
      context_.feedback.choose(sources, errors, chosen);
    }
    for (std::size_t i = 0; i < kLanes; ++i) {
      Lane& lane = lanes_[i];
      lane.ahead = {};
      if (lane.holes[x] != 0) continue;
      const Light sixteenth =
          bounded(sources[i] + errors[i] - context_.feedback.light_of(chosen[i]), bound_) *
          (context_.strength / 16);
      Light* below = &lane.below[x + 1];
      lane.ahead = sixteenth * 7;
      below[-step] += sixteenth * 3;
      below[0] += sixteenth * 5;
      below[step] += sixteenth;
      lane.indices[x] = chosen[i];
    }
  }

  void end_row(Lane& lane, int step) const {
    const int width = image_.width;
    if (is_tile_) {
      lane.below[width] += lane.below[0];
      lane.below[1] += lane.below[width + 1];
      lane.below[step > 0 ? 1 : width] += lane.ahead;
    }
    lane.ahead = {};
    lane.here.swap(lane.below);
    std::ranges::fill(lane.below, Light{});
  }

  const DitherContext& context_;
  const RgbaImage& image_;
  bool is_tile_;
  IndexedImage& result_;
  float bound_;
  std::array<Lane, kLanes> lanes_;
};

}  // namespace

void dither_diffusion(const DitherContext& context, const RgbaImage& image, bool is_tile,
                      IndexedImage& result) {
  constexpr int kLanes = 8, kGroups = 2, kLeastHeight = 640, kBandWarmUp = 4;
  if (context.is_exact || image.height < kLeastHeight)
    return Diffuser<1>(context, image, is_tile, result)
        .run({{{0, image.height, is_tile ? kWarmUpRows : 0}}});

  // An even number of rows, so that the turns of one band go on in the next.
  const int rows = ((image.height - 1) / (2 * kLanes * kGroups) + 1) * 2;
  parallel_for(kGroups, [&](std::size_t group) {
    std::array<Band, kLanes> bands;
    for (int lane = 0; lane < kLanes; ++lane) {
      const int top = (static_cast<int>(group) * kLanes + lane) * rows;
      bands[lane] = {top, std::min(top + rows, image.height), kBandWarmUp};
    }
    Diffuser<kLanes>(context, image, is_tile, result).run(bands);
  });
}

}  // namespace palkiln
