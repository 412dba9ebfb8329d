#pragma once

#include "palkiln/compose/dice.h"

namespace palkiln {

/// Noise from 0 to 1 that repeats with the field. Its largest features are about `scale` across.
/// It changes smoothly with `turns`, and is as it began after each whole one.
Raster<float> make_noise(NoiseKind kind, Size scale, int octaves, const Field& field, double turns);

}  // namespace palkiln
