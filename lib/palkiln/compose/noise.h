#pragma once

#include "palkiln/compose/dice.h"

namespace palkiln {

/// Noise from 0 to 1 that repeats with the field. Its largest features are about `scale` across.
Raster<float> make_noise(NoiseKind kind, Size scale, int octaves, const Field& field);

}  // namespace palkiln
