#pragma once

#include "palkiln/compose/recipe.h"

namespace palkiln {

/// From 0 to 1: how far each texel lies below the texels around it, or for ridges how far above.
Raster<float> find_relief(const Surface& surface, ReliefKind kind, Axes wrap);

/// From 0 to 1: how far each solid texel has risen on a bevel of `width` along the outline. An edge
/// of the surface counts as outline unless it wraps.
Raster<float> rise_from_outline(const Surface& surface, int width, Axes wrap);

/// Turns heights into highlights, cast shadows and occlusion. What is flat, or glows, stays as it
/// is.
void light_relief(Surface& surface, const Lighting& light, Axes wrap);

}  // namespace palkiln
