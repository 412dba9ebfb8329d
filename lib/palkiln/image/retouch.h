#pragma once

#include <functional>

#include "palkiln/image/image.h"

namespace palkiln {

// Changes to a picture that is already indexed.

/// Fills each hole that shares a side with a solid pixel, with `index_beside` of that pixel. The
/// picture does not grow.
IndexedImage outline(const IndexedImage& image,
                     const std::function<std::uint8_t(Point)>& index_beside, bool is_tile);

/// A pixel unlike all of its neighbours becomes what most of them are, if most of them agree; a
/// hole counts as one more colour. A hole amid eight solid pixels is filled even if they disagree.
IndexedImage despeckle(const IndexedImage& image, bool is_tile);

}  // namespace palkiln
