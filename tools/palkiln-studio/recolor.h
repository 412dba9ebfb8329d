// Changes of colour.
#pragma once

#include <span>
#include <vector>

#include "palkiln/base/bytes.h"
#include "palkiln/base/json.h"
#include "palkiln/formats/palettes/palette_file.h"

namespace palkiln {

/// The colour that an edit asks for: its "hex", or else `start`, with any "lightness", "chroma" and
/// "hue" that it gives.
Oklab color_in(const Json& edit, Srgb8 start = {});

/// A colour's lightness, chroma and hue, and for each of them the colours along its slider.
Json describe_color(Oklab color);

/// Takes the middle one of `colors` to `goal`, and the others along with it.
std::vector<Srgb8> shift_colors(std::span<const Srgb8> colors, Oklab goal);

/// Changes entries from `first` on in a plain palette's file, and no other byte. Returns nothing if
/// the file does not spell its colours out, as a compressed one does not.
std::optional<Bytes> patch_palette(Bytes bytes, const PaletteReadOptions& options, int first,
                                   std::span<const Srgb8> colors);

}  // namespace palkiln
