#pragma once

#include "palkiln/formats/decoding.h"

namespace palkiln {

/// A frame of a WebP as a browser shows it, with straight alpha. OpenImageIO, in some releases,
/// multiplies the alpha, and lays the changed part of a frame under the frame before it.
///
/// It is neither turned upright nor checked against the limits. Throws Error if it is damaged.
RgbaImage read_webp_frame(ByteView bytes, int frame);

}  // namespace palkiln
