#pragma once

#include "palkiln/preview/map_stream.h"
#include "palkiln/preview/scene.h"

namespace palkiln {

struct Viewpoint {
  Camera camera;
  Size resolution{320, 240};
  double view_distance = 16;  ///< Where the colormap's last row is reached, in tiles.
  double seconds = 0;         ///< For animation and cycling.
};

struct Frame {
  IndexedImage image;
  std::size_t missing_tiles = 0;  ///< How often a tile in view was not loaded.
};

/// Draws walls, floor, ceiling and sprites, lit only through the colormap.
Frame render(const Scene& scene, const MapStream& map, const Viewpoint& viewpoint);

}  // namespace palkiln
