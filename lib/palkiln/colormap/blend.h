#pragma once

#include <array>
#include <optional>

#include "palkiln/color/metric.h"
#include "palkiln/image/raster.h"
#include "palkiln/palette/engine.h"
#include "palkiln/palette/palette.h"

namespace palkiln {

enum class BlendMode { kAlpha, kAdd, kMultiply };

inline constexpr auto kBlendModeNames = std::to_array<Named<BlendMode>>(
    {{"alpha", BlendMode::kAlpha}, {"add", BlendMode::kAdd}, {"multiply", BlendMode::kMultiply}});

struct BlendOptions {
  BlendMode mode = BlendMode::kAlpha;
  double opacity = 0.66;  ///< Of the foreground, from 0 to 1.
  Metric metric = Metric::kOklabTuned;
};

/// That of the engine's own table.
constexpr double default_opacity(BlendMode mode, std::optional<Engine> engine) {
  if (mode != BlendMode::kAlpha) return 1;
  return engine == Engine::kBuild ? 170.0 / 256 : engine == Engine::kHeretic ? 0.34 : 0.66;
}

/// `at(foreground, background)` is the usable entry nearest to the two blended, on their sRGB
/// values as engines do it. If one of them is the transparent index, it is the other.
Raster<std::uint8_t> make_blend_table(const Palette& palette, const BlendOptions& options = {});

}  // namespace palkiln
