#pragma once

#include "palkiln/base/warning.h"
#include "palkiln/compose/recipe.h"
#include "palkiln/image/picture.h"

namespace palkiln {

/// One variant's layers, laid over each other and not yet lit. The recipe's parts and ramps must
/// have been loaded. Errors give the line.
Surface stack_layers(const Recipe& recipe, int variant, Warnings& warnings);

/// One variant, lit, and ready to be matched to the palette.
struct Composed {
  Picture picture;
  RgbaImage glow_mask;  ///< Empty if no pixel has to be matched to the fullbrights.
};

Composed compose(const Recipe& recipe, int variant, const Palette& palette);

}  // namespace palkiln
