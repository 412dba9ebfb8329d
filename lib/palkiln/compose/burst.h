#pragma once

#include "palkiln/compose/dice.h"
#include "palkiln/compose/recipe.h"

namespace palkiln {

/// Draws a burst at the field's time. Its energy is drawn as grey, with holes where the energy is
/// too low.
Surface draw_burst(const Pattern& pattern, const Field& field);

/// The colour of fire for that grey, where no ramp is given.
Ink fire_of(int grey);

}  // namespace palkiln
