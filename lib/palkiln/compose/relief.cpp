#include "palkiln/compose/relief.h"

#include <algorithm>
#include <cmath>

#include "palkiln/base/portable_math.h"
#include "palkiln/image/raster_ops.h"
#include "palkiln/image/tiling.h"

namespace palkiln {
namespace {

constexpr int kLongestShadow = 6;
constexpr int kAround = 2;  // How far a texel's surroundings reach.

// A surface's heights, which can be read a little past its edges.
class Heights {
 public:
  Heights(const Surface& surface, Axes wraps) {
    const auto inside = [](int at, int side, bool does_wrap) {
      return at >= 0 && at < side ? at : does_wrap ? wrap(at, side) : std::clamp(at, 0, side - 1);
    };
    padded_ = generate({surface.width + 2 * kLongestShadow, surface.height + 2 * kLongestShadow},
                       [&](int x, int y) {
                         return surface
                             .at(inside(x - kLongestShadow, surface.width, wraps.x),
                                 inside(y - kLongestShadow, surface.height, wraps.y))
                             .height;
                       });
  }

  int at(int x, int y) const { return padded_.at(x + kLongestShadow, y + kLongestShadow); }

  // How many pixels a texel lies below the mean height of its surroundings.
  float depth(int x, int y) const {
    constexpr int kCount = (2 * kAround + 1) * (2 * kAround + 1);
    int sum = 0;
    for (int dy = -kAround; dy <= kAround; ++dy) {
      for (int dx = -kAround; dx <= kAround; ++dx) sum += at(x + dx, y + dy);
    }
    return static_cast<float>(sum - kCount * at(x, y)) / (kCount * kHeightUnit);
  }

  // How steeply the surface falls toward `side`, less its fall toward the opposite side. Only falls
  // count, so that a step lights its own edge and not the ground beside it.
  double tilt(int x, int y, Point side) const {
    const auto fall = [&](Point to) { return std::max(0, at(x, y) - at(x + to.x, y + to.y)); };
    return static_cast<double>(fall(side) - fall(Point{} - side)) / kHeightUnit;
  }

 private:
  Raster<std::int16_t> padded_;
};

}  // namespace

Raster<float> find_relief(const Surface& surface, ReliefKind kind, Axes wrap) {
  const Heights heights(surface, wrap);
  const float gain = kind == ReliefKind::kCrevices ? 2 : -2;
  return generate(surface.size(),
                  [&](int x, int y) { return std::clamp(gain * heights.depth(x, y), 0.0F, 1.0F); });
}

Raster<float> rise_from_outline(const Surface& surface, int width, Axes wrap) {
  // Each round peels one more ring of texels off, and what is left has risen a step.
  auto rings = generate(surface.size(),
                        [&](int x, int y) { return surface.at(x, y).ink.color.a >= 128 ? 1 : 0; });
  const auto ring_at = [&](int x, int y) {
    if (wrap.x) x = palkiln::wrap(x, rings.width);
    if (wrap.y) y = palkiln::wrap(y, rings.height);
    return rings.contains(x, y) ? rings.at(x, y) : 0;
  };
  for (int ring = 1; ring < width; ++ring) {
    for (int y = 0; y < rings.height; ++y) {
      for (int x = 0; x < rings.width; ++x) {
        if (rings.at(x, y) == ring && std::min({ring_at(x - 1, y), ring_at(x + 1, y),
                                                ring_at(x, y - 1), ring_at(x, y + 1)}) >= ring)
          ++rings.at(x, y);
      }
    }
  }
  return generate(surface.size(), [&](int x, int y) {
    return static_cast<float>(rings.at(x, y)) / std::max(width, 1);
  });
}

void light_relief(Surface& surface, const Lighting& light, Axes wrap) {
  const double radians = portable::radians(light.degrees);
  const double across = portable::cos(radians), down = -portable::sin(radians);
  std::array<Point, kLongestShadow> toward_light;
  for (int step = 1; step <= kLongestShadow; ++step)
    toward_light[step - 1] = {static_cast<int>(std::lround(step * across)),
                              static_cast<int>(std::lround(step * down))};

  const Heights heights(surface, wrap);
  for (int y = 0; y < surface.height; ++y) {
    for (int x = 0; x < surface.width; ++x) {
      if (surface.at(x, y).glows) continue;
      const double facing = across * heights.tilt(x, y, {1, 0}) + down * heights.tilt(x, y, {0, 1});
      const double bevel = 0.6 * light.highlights * facing / (1 + std::abs(facing));

      // The light falls at 45 degrees, so a shadow is as long as its caster is high.
      int blocked = 0;
      for (int step = 0; step < kLongestShadow; ++step) {
        const int above =
            heights.at(x + toward_light[step].x, y + toward_light[step].y) - heights.at(x, y);
        blocked = std::max(blocked, above - step * kHeightUnit - kHeightUnit / 2);
      }
      const double shadow = 0.3 * light.shadows * std::min(1.0, 2.0 * blocked / kHeightUnit);
      const double occlusion = 0.22 * light.occlusion * std::clamp(heights.depth(x, y), 0.0F, 1.0F);
      surface.at(x, y).scale_light(std::max(0.0, 1 + bevel) * (1 - shadow) * (1 - occlusion));
    }
  }
}

}  // namespace palkiln
