#pragma once

#include <string_view>

#include "palkiln/image/image.h"

namespace palkiln {

// Drawing for the sheets. Whatever leaves the canvas is cut off.

inline constexpr Srgb8 kPaper = rgb(0x1c1c1e);
inline constexpr Srgb8 kInk = rgb(0xf0f0f0);
inline constexpr Srgb8 kFaintInk = rgb(0xa8a8ac);

/// The room that one character takes at scale 1.
inline constexpr Size kCharacter{6, 10};

RgbaImage blank_sheet(Size size);

void fill(RgbaImage& canvas, Rect area, Srgb8 color);

/// Each pixel becomes a square of `zoom`; those below `alpha_threshold` show a chequerboard.
void draw_enlarged(RgbaImage& canvas, Point corner, const Raster<Rgba8>& picture, int zoom,
                   int alpha_threshold = 128);

/// One line. ASCII and "Δ" have glyphs; any other character shows as "?".
void draw_text(RgbaImage& canvas, Point corner, std::string_view text, Srgb8 color, int scale = 2);

}  // namespace palkiln
