#pragma once

#include <memory>
#include <span>

#include "palkiln/preview/map_stream.h"
#include "rendered_draft.h"

namespace palkiln {

/// Draws what the page's stage shows.
class Views {
 public:
  /// Draws what `request` asks for. Throws Error. The result holds, in this order:
  ///
  /// - The length of the header, as four bytes, little-endian.
  /// - The header, in JSON. If the request has a point to "pick", the header says what is there.
  /// - For each of the `sides`, three planes of one byte a pixel: the pixel's entry; the entry that
  ///   shows it once it is lit; and 0 for a hole, 2 for a pixel whose source has the colour that
  ///   the request gives as "lack", or else 1.
  /// - If the request has "source", the red, green, blue and alpha of the source pictures.
  Bytes draw(const Json& request, const Sides& sides);

 private:
  std::unique_ptr<MapStream> map_;
  std::pair<int, double> map_options_;  // The seed and view distance that `map_` was made with.
};

}  // namespace palkiln
