#pragma once

#include <cstdint>

#include "palkiln/preview/camera.h"

namespace palkiln {

struct Tile {
  enum class Kind : std::uint8_t { kMissing, kGround, kWater, kWall };

  Kind kind = Kind::kMissing;
  std::uint8_t material = 0;  ///< From 0 to 255, evenly; scale it to the number of textures.
  std::uint8_t sprite = 0;    ///< 0 for none. Otherwise it picks the sprite, and the way it faces.

  bool operator==(const Tile&) const = default;
};

/// One tile of an endless map. One noise field makes walls where it is high and water where it is
/// low, and another picks materials. Around 0,0 is a fixed hall, so that the first view always has
/// near and far walls.
Tile tile_at(int seed, std::int64_t x, std::int64_t y);

/// Where the player ends up after a step of `way` from `position`, sliding along any wall. `way` is
/// less than a tile long.
Vector2 walk_to(int seed, Vector2 position, Vector2 way);

}  // namespace palkiln
