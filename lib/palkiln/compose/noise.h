#pragma once

#include "palkiln/compose/dice.h"

namespace palkiln {

/// Noise from 0 to 1 that tiles at the field's size. Its largest features are about `scale` across.
/// It changes smoothly with `turns`, and is the same at every whole number of turns.
Raster<float> make_noise(NoiseKind kind, Size scale, int octaves, const Field& field, double turns);

}  // namespace palkiln
