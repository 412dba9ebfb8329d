#pragma once

#include "palkiln/compose/recipe.h"

namespace palkiln {

/// From 0 to 1: how far each texel lies below those around it, or for ridges above them.
Raster<float> find_relief(const Surface& surface, ReliefKind kind, Axes wrap);

/// From 0 to 1: how far each solid texel has risen on a bevel of `width` along the outline. Past an
/// edge that wraps the surface goes on, and past any other it ends.
Raster<float> rise_from_outline(const Surface& surface, int width, Axes wrap);

/// Turns heights into highlights, cast shadows and occlusion. What is flat, or glows, stays as it
/// is.
void light_relief(Surface& surface, const Lighting& light, Axes wrap);

}  // namespace palkiln
