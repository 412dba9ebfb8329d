#pragma once

#include <functional>
#include <optional>
#include <span>

#include "palkiln/image/image.h"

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

/// Decodes all the rows into one picture in memory.
inline RgbaImage collect_rows(const RowStream& rows) {
  RgbaImage image;
  rows.send_rows([&](int y, std::span<const Rgba8> pixels) {
    // Reserve only once a row has come: a header may claim a size that the data does not bear out.
    if (y == 0) image.pixels.reserve(rows.size.area());
    image.pixels.insert(image.pixels.end(), pixels.begin(), pixels.end());
  });
  image.width = rows.size.width;
  image.height = rows.size.height;
  image.origin = rows.origin;
  image.has_alpha = rows.has_alpha;
  return image;
}

}  // namespace palkiln
