#pragma once

#include "palkiln/compose/dice.h"
#include "palkiln/compose/recipe.h"

namespace palkiln {

/// A burst at the field's time, with its energy as grey, and holes where it has too little.
Surface draw_burst(const Pattern& pattern, const Field& field);

/// The colour of fire for that grey, where no ramp is given.
Ink fire_of(int grey);

}  // namespace palkiln
