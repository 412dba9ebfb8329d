#pragma once

#include <span>
#include <vector>

#include "palkiln/values.h"

namespace palkiln {

/// Fills a bin from the top, always at the highest gap. Among the rectangles that fit there it
/// takes the one that leaves the smoothest outline, and among equals the first. That is far quicker
/// than MaxRects, which is what lets a search try many orders.
///
/// Returns a rectangle for each size, which is empty if the size did not fit.
std::vector<Rect> pack_skyline(std::span<const Size> sizes, Size bin);

}  // namespace palkiln
