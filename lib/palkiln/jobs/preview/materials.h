#pragma once

#include <string_view>

#include "palkiln/bake/baker.h"
#include "palkiln/image/image.h"

namespace palkiln {

/// One of the tiles whose recipes are in materials/. Each of its colours becomes the entry that
/// suits it best before it is lit, so that it follows the palette's ramps instead of falling
/// between them.
IndexedImage make_material(std::string_view name, const Baker& baker);

}  // namespace palkiln
