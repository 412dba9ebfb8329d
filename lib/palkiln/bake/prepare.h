#pragma once

#include <optional>
#include <span>

#include "palkiln/options/picture_options.h"

namespace palkiln {

/// Throws Error if that is past the limit.
Size scaled_size(Size size, const Adjustments& adjust);

// The steps of baking that come just before and after matching.

inline bool changes_colors(const BakeOptions& options) { return options.adjust != Adjustments{}; }

std::optional<Point> choose_origin(const BakeOptions& options, Size size, std::optional<Point> own);

/// Makes holes of the pixels, or table entries, that are exactly `key`.
void clear_key(std::span<Rgba8> pixels, std::optional<Srgb8> key);

/// Applies the origin, the colour key and the adjustments. `pink` is a key that the palette
/// implies.
RgbaImage prepare(RgbaImage image, const BakeOptions& options, std::optional<Srgb8> pink,
                  bool is_exposed);

/// Despeckles and outlines. Unless it is empty, `source` takes the colour of each pixel that
/// changes.
void retouch(IndexedImage& image, RgbaImage& source, const BakeOptions& options,
             const Palette& palette);

}  // namespace palkiln
