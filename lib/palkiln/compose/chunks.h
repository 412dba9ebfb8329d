#pragma once

#include "palkiln/compose/dice.h"
#include "palkiln/compose/recipe.h"

namespace palkiln {

/// A connected piece of a sprite.
struct Chunk {
  Surface texels;
  Point corner;  ///< In the sprite.
};

/// Cuts a sprite into chunks around random solid pixels, with ragged edges. If there is a `stain`,
/// the cut edges take its entries, fading inward.
std::vector<Chunk> cut_into_chunks(const Surface& sprite, const Shatter& settings,
                                   const RampInks* stain, Dice dice);

}  // namespace palkiln
