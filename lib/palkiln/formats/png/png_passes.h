// The pkPS chunk, which holds a render's passes. docs/formats.md has its layout.
#pragma once

#include "palkiln/base/bytes.h"
#include "palkiln/image/picture.h"

namespace palkiln {

/// Gives a decoded picture the passes in the `body` of its pkPS chunk. If the pixels have changed
/// since the render, the picture gets a warning instead. Throws Error if the passes are damaged.
void attach_passes(ByteView body, Picture& picture);

/// The materials that the `start` of a file lists; none unless it is a PNG with passes.
std::vector<Material> materials_in_png(ByteView start);

}  // namespace palkiln
