#pragma once

#include <array>

#include "palkiln/base/names.h"
#include "palkiln/color/srgb.h"

namespace palkiln {

/// How a layer's colours act on those below. The order is that of Aseprite's numbers.
enum class Blending {
  kNormal,
  kMultiply,
  kScreen,
  kOverlay,
  kDarken,
  kLighten,
  kDodge,
  kBurn,
  kHardLight,
  kSoftLight,
  kDifference,
  kExclusion,
  kHue,
  kSaturation,
  kColor,
  kLuminosity,
  kAdd,
  kSubtract,
  kDivide
};

inline constexpr auto kBlendingNames = std::to_array<Named<Blending>>({
    {"normal", Blending::kNormal},
    {"multiply", Blending::kMultiply},
    {"screen", Blending::kScreen},
    {"overlay", Blending::kOverlay},
    {"darken", Blending::kDarken},
    {"lighten", Blending::kLighten},
    {"dodge", Blending::kDodge},
    {"burn", Blending::kBurn},
    {"hard-light", Blending::kHardLight},
    {"soft-light", Blending::kSoftLight},
    {"difference", Blending::kDifference},
    {"exclusion", Blending::kExclusion},
    {"hue", Blending::kHue},
    {"saturation", Blending::kSaturation},
    {"color", Blending::kColor},
    {"luminosity", Blending::kLuminosity},
    {"add", Blending::kAdd},
    {"subtract", Blending::kSubtract},
    {"divide", Blending::kDivide},
});

/// `above` laid over `below`, as paint programs do it: on the encoded values. `opacity` is 0 to
/// 255.
Rgba8 lay_over(Rgba8 below, Rgba8 above, Blending mode = Blending::kNormal, int opacity = 255);

}  // namespace palkiln
