#pragma once

#include "palkiln/image/image.h"

namespace palkiln {

enum class Material { kBrick, kStone, kMetal, kSand, kWater };

/// A 64x64 tile in true colour, made in code. It is lighter and darker shades of the entries that
/// suit it best, so that it follows the palette's ramps instead of falling between them.
RgbaImage make_material(Material material, const Palette& palette);

}  // namespace palkiln
