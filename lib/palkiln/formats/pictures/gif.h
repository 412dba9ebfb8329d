// GIF, on giflib. OpenImageIO drops the indices, and lays frames over each other wrongly.
#pragma once

#include <optional>

#include "palkiln/formats/decoding.h"
#include "palkiln/image/animation.h"

namespace palkiln {

inline bool is_gif(ByteView bytes) {
  return has_signature(bytes, "GIF87a") || has_signature(bytes, "GIF89a");
}

std::optional<Animation> open_gif(ByteView bytes, const DecodeOptions& options);

}  // namespace palkiln
