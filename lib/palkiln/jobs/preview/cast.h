#pragma once

#include <string>
#include <vector>

#include "palkiln/bake/baker.h"
#include "palkiln/preview/scene.h"

namespace palkiln {

struct SceneImage {
  std::string name;  ///< Without its extension. A sprite's name tells its actor and its direction.
  IndexedImage image;
  KeyWish key;
  bool is_later_frame = false;
};

/// The pictures of a scene, grouped by their roles.
struct Cast {
  std::vector<SceneImage> walls, floors, ceilings, waters, sprites;
};

/// All of a scene but its shades. Where `cast` has no tiles, `baker` matches the built-in ones.
Scene make_scene(Cast cast, const Baker& baker, Warnings& warnings);

}  // namespace palkiln
