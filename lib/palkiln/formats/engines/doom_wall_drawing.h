// Where the original renderer draws a wall texture otherwise than its list of patches says.
#pragma once

#include <optional>
#include <span>

#include "palkiln/formats/engines/doom_textures.h"
#include "palkiln/image/image.h"

namespace palkiln {

/// The picture that `texture` stands for, if Doom would draw it wrongly, and would draw it rightly
/// as a single patch. `patches` are the pictures of its patches, in order. It `is_hanging` if a map
/// shows it between two sectors.
std::optional<IndexedImage> meant_if_misdrawn(const WallTexture& texture,
                                              std::span<const IndexedImage> patches,
                                              bool is_hanging);

}  // namespace palkiln
