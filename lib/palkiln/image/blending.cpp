// The formulas are those of the W3C's "Compositing and Blending", with add, subtract and divide.

#include "palkiln/image/blending.h"

#include <algorithm>
#include <cmath>

namespace palkiln {
namespace {

using Channels = std::array<double, 3>;  // From 0 to 1.

double hard_light(double below, double above) {
  return above <= 0.5 ? 2 * below * above : 1 - 2 * (1 - below) * (1 - above);
}

double soft_light(double below, double above) {
  if (above <= 0.5) return below - (1 - 2 * above) * below * (1 - below);
  const double lighter = below <= 0.25 ? ((16 * below - 12) * below + 4) * below : std::sqrt(below);
  return below + (2 * above - 1) * (lighter - below);
}

double quotient(double part, double whole) {
  return part <= 0 ? 0 : part >= whole ? 1 : part / whole;
}

double blend_channel(double below, double above, Blending mode) {
  switch (mode) {
    case Blending::kMultiply: return below * above;
    case Blending::kScreen: return below + above - below * above;
    case Blending::kOverlay:
      return hard_light(above, below);  // NOLINT(readability-suspicious-call-argument)
    case Blending::kDarken: return std::min(below, above);
    case Blending::kLighten: return std::max(below, above);
    case Blending::kDodge: return quotient(below, 1 - above);
    case Blending::kBurn: return 1 - quotient(1 - below, above);
    case Blending::kHardLight: return hard_light(below, above);
    case Blending::kSoftLight: return soft_light(below, above);
    case Blending::kDifference: return std::abs(below - above);
    case Blending::kExclusion: return below + above - 2 * below * above;
    case Blending::kAdd: return below + above;
    case Blending::kSubtract: return below - above;
    case Blending::kDivide: return quotient(below, above);
    default: return above;
  }
}

double luma_of(const Channels& color) { return 0.3 * color[0] + 0.59 * color[1] + 0.11 * color[2]; }
double spread_of(const Channels& color) {
  return std::ranges::max(color) - std::ranges::min(color);
}

Channels with_spread(Channels color, double spread) {
  const double least = std::ranges::min(color), old = spread_of(color);
  for (double& value : color) value = old > 0 ? (value - least) * spread / old : 0;
  return color;
}

// A colour that would leave the gamut is drawn toward the grey of that luma.
Channels with_luma(Channels color, double luma) {
  const double old = luma_of(color);
  const double down = old - std::ranges::min(color), up = std::ranges::max(color) - old;
  const double scale =
      std::min(down > luma ? luma / down : 1, up > 1 - luma && up > 0 ? (1 - luma) / up : 1);
  for (double& value : color) value = luma + (value - old) * scale;
  return color;
}

Srgb blend_colors(Srgb8 below_bytes, Srgb8 above_bytes, Blending mode) {
  const auto channels_of = [](Srgb8 color) {
    return Channels{color.r / 255.0, color.g / 255.0, color.b / 255.0};
  };
  const Channels below = channels_of(below_bytes), above = channels_of(above_bytes);
  Channels result{};
  switch (mode) {
    case Blending::kHue:
      result = with_luma(with_spread(above, spread_of(below)), luma_of(below));
      break;
    case Blending::kSaturation:
      result = with_luma(with_spread(below, spread_of(above)), luma_of(below));
      break;
    case Blending::kColor: result = with_luma(above, luma_of(below)); break;
    case Blending::kLuminosity: result = with_luma(below, luma_of(above)); break;
    default:
      for (int i = 0; i < 3; ++i)
        result[i] = std::clamp(blend_channel(below[i], above[i], mode), 0.0, 1.0);
  }
  return {255 * result[0], 255 * result[1], 255 * result[2]};
}

int share_of_byte(int value, int share) { return (value * share + 127) / 255; }

}  // namespace

Rgba8 lay_over(Rgba8 below, Rgba8 above, Blending mode, int opacity) {
  const int cover = share_of_byte(above.a, opacity);
  if (cover == 0) return below;
  const int alpha = cover + below.a - share_of_byte(below.a, cover);
  const Srgb8 blended = mode == Blending::kNormal
                            ? above.rgb()
                            : to_srgb8(blend_colors(below.rgb(), above.rgb(), mode));

  // A mode has nothing to act on where nothing is below. As in Aseprite, the plain result moves
  // toward the blended one twice: by the alpha below, and by the share that both layers cover.
  const auto channel = [&](int under, int plain, int with_mode) {
    if (below.a == 255)  // A shortcut for the code below, without its slow divisions.
      return static_cast<std::uint8_t>(under + (with_mode - under) * cover / 255);
    const auto laid = [&](int value) { return under + (value - under) * cover / alpha; };
    const auto toward_mode = [&](int value, int share) {
      const int gap = laid(with_mode) - value;
      return value + (gap < 0 ? -share_of_byte(-gap, share) : share_of_byte(gap, share));
    };
    return static_cast<std::uint8_t>(
        toward_mode(toward_mode(laid(plain), below.a), share_of_byte(below.a, cover)));
  };
  return {channel(below.r, above.r, blended.r), channel(below.g, above.g, blended.g),
          channel(below.b, above.b, blended.b), static_cast<std::uint8_t>(alpha)};
}

}  // namespace palkiln
