#pragma once

#include <optional>

#include "palkiln/formats/decoding.h"

namespace palkiln {

/// A page of a TIFF with its indices, which OpenImageIO drops. Nothing unless the page has a colour
/// map of up to 8 bits. The result is neither turned upright nor checked against the limits.
std::optional<Picture> read_indexed_tiff(ByteView bytes, int page);

}  // namespace palkiln
