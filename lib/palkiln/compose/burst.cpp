// Each pixel of a burst has the greatest of the energies that the core, rays, ring and sparks give
// it. Places and lengths are in shares of the burst's radius. An energy of 1 is white hot.

#include "palkiln/compose/burst.h"

#include <algorithm>
#include <cmath>

#include "palkiln/base/portable_math.h"
#include "palkiln/color/srgb.h"
#include "palkiln/compose/noise.h"
#include "palkiln/image/raster_ops.h"
#include "palkiln/image/tiling.h"

namespace palkiln {
namespace {

constexpr double kTurn = 2 * std::numbers::pi;
constexpr double kLeastEnergy = 0.1;

// How far a burst has come.
struct Life {
  double reach = 1;  // How far it has grown.
  double heat = 1;
  double decay = 0;  // How much noise has eaten of it.

  // A burst that loops only pulses. Any other burst grows fast, cools, and falls apart.
  static Life of(const Field& field) {
    if (field.loops) return {0.95 + 0.05 * portable::cos(kTurn * field.time)};
    const double left = 1 - field.time;
    return {1 - 0.72 * left * left * left, 0.42 + 1.1 * left * std::sqrt(left),
            field.time * field.time};
  }
};

class Energy {
 public:
  Energy(const Pattern& pattern, const Field& field)
      : burst_(pattern.burst), field_(field), life_(Life::of(field)) {
    const Field square{{kNoiseSide, kNoiseSide}, {}, field.shared, field.own};
    const double turns = pattern.churn * field.time * (field.loops ? 1 : 0.2);
    noise_ = make_noise(NoiseKind::kFractal, {16, 16}, 3, square, turns);
    const Raster<float> billows = make_noise(NoiseKind::kCellular, {11, 11}, 1, square, turns);
    for (std::size_t i = 0; i < noise_.pixels.size(); ++i)
      noise_.pixels[i] = 0.55F * noise_.pixels[i] + 0.9F * billows.pixels[i] - 0.78F;

    for (int i = 0; i < burst_.rays; ++i) {
      const Dice dice = field.own.with(1).with(i);
      const double angle = kTurn * (i + 0.7 * dice.with(0).unit()) / burst_.rays;
      const double flicker =
          portable::cos(kTurn * (field.time * (1 + dice.with(1).below(2)) + dice.with(2).unit()));
      const double length = (i % 2 == 0 ? 0.75 : 0.45) + 0.25 * dice.with(3).unit();
      rays_.push_back(
          {portable::cos(angle), portable::sin(angle),
           burst_.ray_length * length * std::sqrt(life_.reach) * (0.85 + 0.15 * flicker)});
    }
  }

  double at(double x, double y) const {
    const double distance = std::sqrt(x * x + y * y);
    if (distance >= 1) return 0;
    // The noise spreads with the burst.
    const double rough = burst_.roughness * noise_at(x / life_.reach, y / life_.reach);
    const double energy =
        std::max({core(distance, rough), rays(x, y, rough), ring(distance, rough)});
    return burst_.heat * energy * std::min(1.0, (1 - distance) / 0.08);
  }

  // Calls `put(x, y, energy)` along each spark's trail.
  template <class Put>
  void sparks(Put put) const {
    for (int i = 0; i < burst_.sparks; ++i) {
      const Dice dice = field_.own.with(2).with(i);
      const double angle = kTurn * dice.with(0).unit(), range = 0.6 + 0.4 * dice.with(1).unit();
      const double age = field_.loops ? std::fmod(field_.time + dice.with(2).unit(), 1)
                                      : field_.time * (1 + 0.6 * dice.with(2).unit());
      const double distance = range * (1 - 0.7 * (1 - age) * (1 - age));
      for (int step = 0; step < 4 && age < 1; ++step) {
        const double along = distance - 0.03 * step * (1 - age);
        put(along * portable::cos(angle), along * portable::sin(angle),
            burst_.heat * (1.15 - 0.75 * age - 0.15 * step));
      }
    }
  }

 private:
  static constexpr int kNoiseSide = 64;

  struct Ray {
    double x, y, length;
  };

  // From about -0.5 to 0.5.
  double noise_at(double x, double y) const {
    const double u = (x + 1) * kNoiseSide / 2, v = (y + 1) * kNoiseSide / 2;
    const int left = static_cast<int>(std::floor(u)), top = static_cast<int>(std::floor(v));
    const auto row = [&](int y_at) {
      const auto value = [&](int x_at) {
        return noise_.at(wrap(x_at, kNoiseSide), wrap(y_at, kNoiseSide));
      };
      return value(left) + (value(left + 1) - value(left)) * (u - left);
    };
    const double upper = row(top);
    return upper + (row(top + 1) - upper) * (v - top);
  }

  double core(double distance, double rough) const {
    if (burst_.core == 0) return 0;
    const double out = distance / (burst_.core * life_.reach) * (1.08 - 0.55 * rough);
    const double eaten = life_.decay * (0.62 - 0.3 * out - 1.1 * rough);
    const double body = std::min(1.0, 2.5 * (1 - out)) * (1.12 - 0.62 * out + 0.9 * rough);
    return out >= 1 ? 0 : life_.heat * body - std::max(0.0, eaten);
  }

  double rays(double x, double y, double rough) const {
    const double width = 0.05 + 0.5 / (burst_.rays + 2);
    double most = 0;
    for (const Ray& ray : rays_) {
      const double along = x * ray.x + y * ray.y, across = std::abs(x * ray.y - y * ray.x);
      if (along > 0) most = std::max(most, 1 - along / ray.length - across / width);
    }
    return most * life_.heat * (1.7 + 1.2 * rough) - life_.decay * (0.55 - 0.6 * rough);
  }

  double ring(double distance, double rough) const {
    const double age = field_.time, radius = 0.92 - 0.6 * (1 - age) * (1 - age);
    const double strength = field_.loops ? 4 * age * (1 - age) : 1.15 - 1.05 * age;
    return burst_.ring * strength * (1 + 1.4 * rough) *
           std::max(0.0, 1 - std::abs(distance - radius + 0.06 * rough) / 0.09);
  }

  const Burst& burst_;
  const Field& field_;
  Life life_;
  Raster<float> noise_;
  std::vector<Ray> rays_;
};

}  // namespace

Burst burst_like(BurstKind kind) {
  switch (kind) {
    case BurstKind::kFlash:
      return {.core = 0.45, .heat = 1.1, .roughness = 0.5, .rays = 8, .sparks = 5};
    case BurstKind::kTeleport:
      return {
          .core = 0.4, .roughness = 0.6, .rays = 12, .ray_length = 0.9, .ring = 1, .sparks = 24};
    case BurstKind::kBolt:
      return {.core = 0.6, .heat = 1.15, .roughness = 0.5, .rays = 7, .sparks = 6};
    default: return {.sparks = 16};
  }
}

Surface draw_burst(const Pattern& pattern, const Field& field) {
  const Size size = field.size;
  const Size radius =
      pattern.burst.radius.value_or(Size{(size.width + 1) / 2, (size.height + 1) / 2});
  const Point center = pattern.at.value_or(Point{size.width / 2, size.height / 2});
  const Energy energy(pattern, field);
  Raster<double> values = generate(size, [&](int x, int y) {
    return energy.at((x + 0.5 - center.x) / radius.width, (y + 0.5 - center.y) / radius.height);
  });
  energy.sparks([&](double x, double y, double value) {
    const int column = center.x + static_cast<int>(std::floor(x * radius.width)),
              row = center.y + static_cast<int>(std::floor(y * radius.height));
    if (values.contains(column, row))
      values.at(column, row) = std::max(values.at(column, row), value);
  });

  return generate(size, [&](int x, int y) {
    const double value = values.at(x, y);
    if (value < kLeastEnergy) return Texel{};
    if (value >= 1) return Texel{.ink = {with_alpha(kWhite)}, .is_hot = true};
    return Texel{{grey_color(static_cast<int>(256 * (value - kLeastEnergy) / (1 - kLeastEnergy)))}};
  });
}

Ink fire_of(int grey) {
  constexpr std::array kStops = {rgb(0x30100c), rgb(0x8c1c10), rgb(0xe05814), rgb(0xffa424),
                                 rgb(0xffe070)};
  const int stop = grey / 64;
  return {with_alpha(
      to_srgb8(mix(to_srgb(kStops[stop]), to_srgb(kStops[stop + 1]), grey % 64 / 64.0)))};
}

}  // namespace palkiln
