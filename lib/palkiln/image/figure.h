// From a render's fine samples to a sprite's pixels, as a pixel artist would decide them.
#pragma once

#include "palkiln/image/passes.h"

namespace palkiln {

/// What one pixel of a sprite shows: one material, and never a mix.
struct FigurePixel {
  /// The mean of that material's samples. The alpha is how much of the pixel is covered.
  Rgba8 lit;
  Srgb8 unlit;  ///< The unlit colour of one of those samples, and never a mean.
  std::uint8_t material = 0;
  /// The range of their depths, in sixteenths of this pixel.
  std::uint16_t nearest = 0, farthest = 0;
  bool glows = false;
  bool is_unmixed = false;  ///< All its samples are of that material.
  bool is_detail = false;   ///< It stands for a thin part or a spot, and no cleaning may remove it.
};

struct Figure {
  std::vector<Material> materials;
  Raster<FigurePixel> pixels;
};

/// Scales the passes to `size`. Each pixel takes the material that covers most of it, with three
/// exceptions. A part that is thinner than a pixel stays a line. Whatever is connected in the
/// samples stays connected, by pixels whose alpha reaches `alpha_threshold`. Each glowing spot
/// keeps a pixel.
Figure reduce_passes(const Passes& passes, Size size, int alpha_threshold);

}  // namespace palkiln
