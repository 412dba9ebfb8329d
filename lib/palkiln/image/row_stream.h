#pragma once

#include <functional>
#include <optional>
#include <span>

#include "palkiln/color/srgb.h"
#include "palkiln/image/raster.h"

namespace palkiln {

/// Takes row `y` of a picture. The pixels last only for the call.
using RowSink = std::function<void(int y, std::span<const Rgba8> pixels)>;

/// A true-colour picture that is decoded as it is used, so that each row is still in the cache and
/// the whole never has to be in memory.
struct RowStream {
  Size size;
  std::optional<Point> origin;
  bool has_alpha = true;
  std::function<void(const RowSink&)> send_rows;  ///< From top to bottom.
};

}  // namespace palkiln
