#pragma once

#include <memory>
#include <span>

#include "palkiln/preview/map_stream.h"
#include "rendered_draft.h"

namespace palkiln {

/// Draws what the page's stage shows.
class Views {
 public:
  /// The answer is four bytes that give the length of a JSON header, least first; that header; and
  /// for each of the `sides` three planes: the entry that a pixel has, the entry that shows it in
  /// the light, and 1 unless it is a hole, or 2 if it is one of those that "lack" a colour.
  /// With "source", the red, green, blue and alpha of the pictures' sources follow. The header says
  /// what is at the point "pick". Throws Error.
  Bytes draw(const Json& request, const Sides& sides);

 private:
  std::unique_ptr<MapStream> map_;
  std::pair<int, double> map_options_;  // Its seed and view distance.
};

}  // namespace palkiln
