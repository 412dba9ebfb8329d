// Finds the wall textures that the original renderer draws differently from what their lists of
// patches say.
#pragma once

#include <optional>
#include <span>

#include "palkiln/formats/engines/doom_textures.h"
#include "palkiln/image/image.h"

namespace palkiln {

/// The picture that `texture` stands for, if Doom would draw it wrongly, and would draw it rightly
/// as a single patch. `patches` are the pictures of its patches, in order. `is_hanging` says that a
/// map shows the texture between two sectors.
std::optional<IndexedImage> meant_if_misdrawn(const WallTexture& texture,
                                              std::span<const IndexedImage> patches,
                                              bool is_hanging);

}  // namespace palkiln
