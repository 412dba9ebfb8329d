#pragma once

#include <span>
#include <string>
#include <vector>

#include "palkiln/formats/engines/wad.h"
#include "palkiln/image/raster.h"

namespace palkiln {

struct WallPatch {
  std::string name;
  Size size;
};

/// The lumps PNAMES and TEXTURE1 of `game`, with a texture of its own name for each patch that the
/// game does not list. Nothing if there is no such patch. A PWAD's lists replace the game's, which
/// is why they must repeat them.
std::vector<Lump> extend_textures(const WadReader& game, std::span<const WallPatch> patches);

}  // namespace palkiln
