#include <algorithm>

#include "palkiln/base/limits.h"
#include "palkiln/base/parallel.h"
#include "palkiln/core.h"
#include "palkiln/palette/ramps.h"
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
  const IndexSet kept_back = palette.spare | palette.reserved;
  const PaletteScan plain(palette, palette.usable() - kept_back, options.metric),
      any(palette, (palette.usable() | palette.glowing()) - kept_back, options.metric);
  Raster<std::uint8_t> table({kPaletteSize, kPaletteSize});
  parallel_for(kPaletteSize, [&](std::size_t row) {
    const auto back = static_cast<std::uint8_t>(row);
    // Two entries of one reserved ramp blend within it.
    const Ramp* ramp = palette.reserved.contains(back) ? ramp_at(palette, back) : nullptr;
    const IndexSet own =
        ramp != nullptr ? (ramp->entries() & palette.visible()) - palette.excluded : IndexSet();
    const PaletteScan within = own.empty() ? plain : PaletteScan(palette, own, options.metric);
    for (int front = 0; front < kPaletteSize; ++front) {
      const PaletteScan& scan =
          own.contains(front)                                                       ? within
          : palette.fullbright.contains(front) || palette.fullbright.contains(back) ? any
                                                                                    : plain;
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
