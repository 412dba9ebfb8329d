#pragma once

#include <string>
#include <string_view>

#include "palkiln/image/image.h"

namespace palkiln {

/// The palette as text: a row for each ramp, with its name, or rows of 16 if the palette names no
/// ramps. With `in_color`, terminal escapes show each index on its colour. Otherwise the colours
/// are spelled in hex.
std::string swatches_as_text(const Palette& palette, bool in_color);

/// A square for each entry, with its index, its colour and any role, such as "key" or "glows".
RgbaImage draw_swatch_sheet(const Palette& palette, std::string_view title);

/// Black or white, whichever is easier to read on `background`.
Srgb8 ink_on(Srgb8 background);

}  // namespace palkiln
