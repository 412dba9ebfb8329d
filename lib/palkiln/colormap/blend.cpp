#include <algorithm>

#include "palkiln/base/limits.h"
#include "palkiln/base/parallel.h"
#include "palkiln/core.h"
#include "palkiln/quantize/nearest.h"

namespace palkiln {
namespace {

Srgb blend(Srgb8 front, Srgb8 back, BlendMode mode, double opacity) {
  const auto channel = [&](double f, double b) {
    switch (mode) {
      case BlendMode::kAdd: return std::min(255.0, b + f * opacity);
      case BlendMode::kMultiply: return b + (b * f / 255 - b) * opacity;
      default: return b + (f - b) * opacity;
    }
  };
  return {channel(front.r, back.r), channel(front.g, back.g), channel(front.b, back.b)};
}

}  // namespace

Raster<std::uint8_t> make_blend_table(const Palette& palette, const BlendOptions& options) {
  const double opacity = options.opacity.value_or(options.mode == BlendMode::kAlpha ? 0.66 : 1);
  check_range("opacity", opacity, 0, 1);
  // Only a blend with a fullbright may glow.
  const PaletteScan plain(palette, palette.usable(), options.metric),
      any(palette, palette.usable() | palette.glowing(), options.metric);
  Raster<std::uint8_t> table({kPaletteSize, kPaletteSize});
  parallel_for(kPaletteSize, [&](std::size_t row) {
    const auto back = static_cast<std::uint8_t>(row);
    for (int front = 0; front < kPaletteSize; ++front) {
      const PaletteScan& scan =
          palette.fullbright.contains(front) || palette.fullbright.contains(back) ? any : plain;
      table.at(front, back) =
          front == palette.transparent ? back
          : back == palette.transparent
              ? front
              : scan.nearest(blend(palette[front], palette[back], options.mode, opacity));
    }
  });
  return table;
}

}  // namespace palkiln
