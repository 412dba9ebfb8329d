#include "palkiln/colormap/blend.h"

#include <algorithm>

#include "palkiln/base/parallel.h"
#include "palkiln/quantize/nearest.h"

namespace palkiln {
namespace {

Srgb blend(Srgb8 front, Srgb8 back, const BlendOptions& options) {
  const auto channel = [&](double f, double b) {
    switch (options.mode) {
      case BlendMode::kAdd: return std::min(255.0, b + f * options.opacity);
      case BlendMode::kMultiply: return b + (b * f / 255 - b) * options.opacity;
      default: return b + (f - b) * options.opacity;
    }
  };
  return {channel(front.r, back.r), channel(front.g, back.g), channel(front.b, back.b)};
}

}  // namespace

Raster<std::uint8_t> make_blend_table(const Palette& palette, const BlendOptions& options) {
  const PaletteScan scan(palette, palette.usable(), options.metric);
  Raster<std::uint8_t> table({kPaletteSize, kPaletteSize});
  parallel_for(kPaletteSize, [&](std::size_t row) {
    const auto back = static_cast<std::uint8_t>(row);
    for (int front = 0; front < kPaletteSize; ++front) {
      table.at(front, back) = front == palette.transparent ? back
                              : back == palette.transparent
                                  ? front
                                  : scan.nearest(blend(palette[front], palette[back], options));
    }
  });
  return table;
}

}  // namespace palkiln
