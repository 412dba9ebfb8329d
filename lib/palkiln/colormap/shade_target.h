#pragma once

#include "palkiln/colormap/ramp_curve.h"
#include "palkiln/core.h"

namespace palkiln {

/// How much of the light is gone at `step` of `steps`, from 0 to 1, by the curve and the ambient
/// light.
double darkness_at(double step, int steps, const ColormapOptions& options);

/// How `color` looks in true colour: under the light, times 1 - `darkness`, plus the fade colour
/// times `darkness`.
Srgb true_shade(Srgb8 color, double darkness, const ColormapOptions& options);

/// The true shade, shifted in hue as `options` say, of a colour that is in no palette yet.
Srgb shade_target(Srgb8 color, double darkness, const ColormapOptions& options);

/// False under fog or a coloured light, which take a colour off every ramp.
bool is_plain_light(const ColormapOptions& options);

/// The colours that a colormap's cells aim at, and are judged by. Thread-safe.
class ShadeTargets {
 public:
  /// Both arguments must outlive this object.
  ShadeTargets(const Palette& palette, const ColormapOptions& options);
  ShadeTargets(const ShadeTargets&) = delete;

  /// Under the ramp solver and in plain light, an entry darkens along the ramp that an artist drew.
  /// Otherwise it has its true shade. A hue shift comes on top of either.
  Srgb of(std::uint8_t index, double darkness) const;

  /// How far the target `of(index, darkness)` is from the entry's true shade in red, green and
  /// blue, each from -127 to 127.
  std::array<int, 3> lead_of(std::uint8_t index, double darkness) const;
  /// The target for a pixel of the colour `source` that got the entry `index`: the true shade of
  /// `source`, plus `lead_of(index, darkness)`.
  Srgb of_pixel(Srgb8 source, std::uint8_t index, double darkness) const;

  /// The ramp that `index` should keep to; null if there is none.
  const RampCurve* ramp_of(std::uint8_t index) const { return ramp_at_[index]; }
  /// True if `index` must keep firmly to its ramp, because an artist drew the ramp as shades and no
  /// hue shift is asked for.
  bool is_as_drawn(std::uint8_t index) const {
    return follows_ramps_ && !is_shift_asked_for_ && ramp_of(index) != nullptr;
  }

 private:
  const Palette& palette_;
  const ColormapOptions& options_;
  std::vector<RampCurve> ramps_;
  double shadow_hue_, hue_shift_;
  bool follows_ramps_, is_shift_asked_for_;
  std::array<const RampCurve*, kPaletteSize> ramp_at_{};
};

// Two steps of `shade_target`, for a column that passes into another ramp and makes its own target.
Srgb under_light(Srgb color, Srgb8 light);
Srgb with_fog(Srgb color, double darkness, Srgb8 fade);

/// The usable entry that stands for the fade colour.
std::uint8_t fade_entry(const Palette& palette, Srgb8 fade);

/// The Oklab lightness that every column moves toward. For fog it is that of `fade_entry`, so that
/// all columns can end on one entry.
double fade_lightness(const Palette& palette, Srgb8 fade);

/// The way in which lightness goes along a column.
enum class Direction { kDarker = -1, kLighter = 1 };

inline Direction direction_from(Srgb8 start, double last_lightness) {
  return to_oklab(start).l < last_lightness ? Direction::kLighter : Direction::kDarker;
}

/// Turns `color` toward `hue_degrees` by at most `degrees`, never past it, and with no jump
/// anywhere on the hue circle. A dull colour has little hue to turn, so it also gains a tint.
Oklab shift_hue(Oklab color, double hue_degrees, double degrees);

}  // namespace palkiln
