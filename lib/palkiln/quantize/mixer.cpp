#include "palkiln/quantize/mixer.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <numeric>

#include "palkiln/base/portable_math.h"
#include "palkiln/color/oklab_constants.h"
#include "palkiln/quantize/light.h"

namespace palkiln {
namespace {

// Distances are in tuned Oklab. "Tint" is its two colour axes, without lightness. The constants
// were chosen on renders in palettes of 16 to 256 colours, by eye and by the blurred error.

// An entry is not charged while its tint is off by no more than kFreeTint, plus kFreeTintPerMiss
// times the error in the nearest entry's tint. So blue and green may still make a cyan that the
// palette lacks.
constexpr float kFreeTint = 0.03, kFreeTintPerMiss = 1.2;

// The same for lightness, counted from the closest darker and the closest lighter entry. So black
// and white may still make a grey.
constexpr float kFreeLightness = 0.02, kFreeLightnessPerMiss = 0.3;

// The price of the squared distance beyond what is free.
constexpr float kTintPrice = 19, kLightnessPrice = 16;

// A vivid colour hides specks better than a dull one. At this chroma the prices are halved.
constexpr float kVividChroma = 0.11;

// How much an error in the average's tint counts, against one in its lightness, in plain Oklab.
constexpr float kTintWeight = 1.8;

// Light that is added before taking the cube root's slope, which is infinite at black.
constexpr double kFlare = 0.004;

// The loop over a colour's entries takes this many at a time, so that it compiles to vector code.
constexpr int kOffersAtOnce = 4;

using Triple = std::array<float, 3>;

Triple times(const std::array<double, 9>& matrix, Triple v) {
  const auto row = [&](int i) {
    return static_cast<float>(matrix[i]) * v[0] + static_cast<float>(matrix[i + 1]) * v[1] +
           static_cast<float>(matrix[i + 2]) * v[2];
  };
  return {row(0), row(3), row(6)};
}

Triple cones_of(Srgb8 color) {
  const Light light = Light::of(color);
  return times(kLmsFromLinear, {light.r, light.g, light.b});
}

float squared(float value) { return value * value; }

float tint_distance(MetricPoint p, MetricPoint q) {
  return std::sqrt(squared(p.y - q.y) + squared(p.z - q.z));
}

}  // namespace

// The entries that one colour may be mixed from. The first is the entry nearest to the colour.
struct Mixer::Offers {
  int count = 0;
  std::array<std::uint8_t, kPaletteSize> indices;
  std::array<float, kPaletteSize> charges;
  // Each entry's light less the light that is aimed at, along the axes that Oklab has at the
  // colour. These errors add up as light does, and their length is what the eye sees.
  std::array<float, kPaletteSize> l, a, b;
};

Mixer::Mixer(const Palette& palette, const Matcher& matcher, const QuantizeOptions& options)
    : matcher_(matcher),
      strength_(static_cast<float>(options.dither_strength)),
      mixes_two_(options.dither == Dither::kBayer) {
  std::array<float, kPaletteSize> luminances{};
  for (int index = 0; index < palette.size(); ++index) {
    points_[index] = locate(Metric::kOklabTuned, palette[index]);
    cones_[index] = cones_of(palette[index]);
    luminances[index] = Light::of(palette[index]).luminance();
  }
  std::array<std::uint8_t, kPaletteSize> sorted{};
  std::iota(sorted.begin(), sorted.end(), 0);
  std::ranges::stable_sort(sorted, {}, [&](std::uint8_t index) { return luminances[index]; });
  for (int rank = 0; rank < kPaletteSize; ++rank) lightness_order_[sorted[rank]] = rank;

  for (int byte = 0; byte < 256; ++byte) {
    const double root = portable::cbrt(kLinearOfByte[byte] + kFlare);
    slope_of_byte_[byte] = static_cast<float>(1 / (3 * root * root));
  }
}

Mixer::Result Mixer::mix(Srgb8 color, std::span<const std::uint8_t> candidates) const {
  Offers offers;
  const std::uint8_t nearest = matcher_.nearest(color);
  offers.indices[offers.count++] = nearest;
  for (const std::uint8_t index : candidates) {
    if (index != nearest) offers.indices[offers.count++] = index;
  }
  while (offers.count % kOffersAtOnce != 0) offers.indices[offers.count++] = nearest;

  Result result;
  set_charges(color, offers, result);
  set_errors(color, offers);
  const PatternMix chosen = mixes_two_ ? mix_two(offers) : mix_many(offers);

  // Sort the mix by lightness. Counting the keys that are smaller than each key needs no branch.
  std::array<std::int16_t, kRanks> keys{}, ranks{};
  for (int k = 0; k < kRanks; ++k) keys[k] = lightness_order_[chosen[k]] * kRanks + k;
  for (const std::int16_t key : keys) {
    for (int k = 0; k < kRanks; ++k) ranks[k] += key < keys[k] ? 1 : 0;
  }
  for (int k = 0; k < kRanks; ++k) result.mix[ranks[k]] = chosen[k];
  return result;
}

void Mixer::set_charges(Srgb8 color, Offers& offers, Result& result) const {
  const MetricPoint point = locate(Metric::kOklabTuned, color);
  const MetricPoint nearest = points_[offers.indices[0]];

  std::array<std::uint8_t, 2> closest = {offers.indices[0], offers.indices[0]};
  std::array<float, 2> least;
  least.fill(std::numeric_limits<float>::infinity());
  for (const std::uint8_t index : std::span(offers.indices).first(offers.count)) {
    const int side = points_[index].x < point.x ? 0 : 1;
    if (const float distance = squared_distance(point, points_[index]); distance < least[side]) {
      least[side] = distance;
      closest[side] = index;
    }
  }
  result.darker = closest[0];
  result.lighter = closest[1];

  const float miss = tint_distance(point, nearest);
  const float free_tint = kFreeTint + kFreeTintPerMiss * miss;
  const float free_lightness = kFreeLightness + kFreeLightnessPerMiss * miss;
  const float darkest = std::min(points_[result.darker].x, nearest.x) - free_lightness;
  const float lightest = std::max(points_[result.lighter].x, nearest.x) + free_lightness;
  const float dullness = 1 / (1 + squared(tint_distance(point, {}) / kVividChroma));
  for (int i = 0; i < offers.count; ++i) {
    const MetricPoint entry = points_[offers.indices[i]];
    const float tint = std::max(tint_distance(point, entry), free_tint) - free_tint;
    const float lightness = entry.x - std::min(std::max(entry.x, darkest), lightest);
    offers.charges[i] =
        dullness * (kTintPrice * squared(tint) + kLightnessPrice * squared(lightness));
  }
}

// At less than full strength, the aim lies on the way from the colour to its nearest entry.
void Mixer::set_errors(Srgb8 color, Offers& offers) const {
  Triple aim = cones_of(color), slopes;
  for (int k = 0; k < 3; ++k) {
    slopes[k] = slope_of_byte_[byte_of_linear(aim[k])];
    aim[k] += (cones_[offers.indices[0]][k] - aim[k]) * (1 - strength_);
  }
  for (int i = 0; i < offers.count; ++i) {
    const Triple& cones = cones_[offers.indices[i]];
    const Triple error =
        times(kLabFromRoots, {(cones[0] - aim[0]) * slopes[0], (cones[1] - aim[1]) * slopes[1],
                              (cones[2] - aim[2]) * slopes[2]});
    offers.l[i] = error[0];
    offers.a[i] = error[1] * kTintWeight;
    offers.b[i] = error[2] * kTintWeight;
  }
}

// As in Thomas Knoll's pattern dither, each choice makes up for the error of those before it.
PatternMix Mixer::mix_many(const Offers& offers) {
  PatternMix chosen{};
  float l = 0, a = 0, b = 0;
  for (std::uint8_t& choice : chosen) {
    // The bits of a float that is not negative sort as the float does. With an offer's number put
    // into the lowest byte of its cost, the least of these integers names the cheapest offer, in
    // whatever order they are met.
    std::array<std::int32_t, kOffersAtOnce> least;
    least.fill(std::numeric_limits<std::int32_t>::max());
    for (int first = 0; first < offers.count; first += kOffersAtOnce) {
#pragma GCC unroll 1
      for (int lane = 0; lane < kOffersAtOnce; ++lane) {
        const int i = first + lane;
        const float cost = (squared(l + offers.l[i]) + squared(a + offers.a[i])) +
                           (squared(b + offers.b[i]) + offers.charges[i]);
        least[lane] = std::min(least[lane], (std::bit_cast<std::int32_t>(cost) & ~255) | i);
      }
    }
    const int best = std::ranges::min(least) & 255;
    choice = offers.indices[best];
    l += offers.l[best];
    a += offers.a[best];
    b += offers.b[best];
  }
  return chosen;
}

// Gives the nearest entry the partner that brings the average closest, at the least contrast.
PatternMix Mixer::mix_two(const Offers& offers) {
  const auto alone = [&](int i) {
    return squared(offers.l[i]) + squared(offers.a[i]) + squared(offers.b[i]) + offers.charges[i];
  };
  float least = std::numeric_limits<float>::infinity();
  int partner = 0, partner_ranks = 0;
  for (int i = 1; i < offers.count; ++i) {
    const float l = offers.l[i] - offers.l[0], a = offers.a[i] - offers.a[0],
                b = offers.b[i] - offers.b[0];
    const float gap = l * l + a * a + b * b;
    if (gap == 0) continue;
    const float ideal = -(offers.l[0] * l + offers.a[0] * a + offers.b[0] * b) / gap;
    const int ranks = (static_cast<int>(std::clamp(ideal, 0.0F, 1.0F) * 2 * kRanks) + 1) / 2;
    const float share = static_cast<float>(ranks) / kRanks;
    const float error = squared(offers.l[0] + share * l) + squared(offers.a[0] + share * a) +
                        squared(offers.b[0] + share * b);
    const float cost = kRanks * error + (1 - share) * alone(0) + share * alone(i);
    if (cost < least) {
      least = cost;
      partner = i;
      partner_ranks = ranks;
    }
  }
  PatternMix chosen{};
  for (int k = 0; k < kRanks; ++k) chosen[k] = offers.indices[k < partner_ranks ? partner : 0];
  return chosen;
}

}  // namespace palkiln
