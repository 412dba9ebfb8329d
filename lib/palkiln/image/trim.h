#pragma once

#include "palkiln/image/image.h"

namespace palkiln {

/// The smallest rectangle that holds every pixel that is no hole; the first pixel if all are holes.
Rect trimmed_area(const IndexedImage& image);

/// The pixels of `area`, with holes where `area` leaves the picture. The origin stays on the same
/// pixel; a picture without an origin gets one at its old top-left corner.
IndexedImage reframe(const IndexedImage& image, Rect area);

}  // namespace palkiln
