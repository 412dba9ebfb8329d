#pragma once

#include <optional>

#include "palkiln/formats/decoding.h"
#include "palkiln/image/animation.h"

namespace palkiln {

/// Each frame has its visible layers flattened, or only the layer or group that `options` name. An
/// indexed sprite keeps its indices, unless an opacity or a blend mode makes new colours.
std::optional<Animation> open_aseprite(ByteView bytes, const DecodeOptions& options);

}  // namespace palkiln
