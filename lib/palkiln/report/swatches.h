#pragma once

#include <string>
#include <string_view>

#include "palkiln/image/image.h"

namespace palkiln {

/// A ramp in each row, with its name; or rows of 16 if the palette names none. With `in_color`
/// each index stands on its colour, by terminal escapes; without, the
/// colours are spelled out.
std::string swatches_as_text(const Palette& palette, bool in_color);

/// A square for each entry, with its index, its colour and any part that it plays.
RgbaImage draw_swatch_sheet(const Palette& palette, std::string_view title);

/// Black or white, whichever is easier to read on `background`.
Srgb8 ink_on(Srgb8 background);

}  // namespace palkiln
