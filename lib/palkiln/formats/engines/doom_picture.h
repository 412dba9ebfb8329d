#pragma once

#include <bit>

#include "palkiln/formats/decoding.h"
#include "palkiln/palette/engine_rules.h"

namespace palkiln {

// Doom's two kinds of picture. Neither has a signature or holds colours.

/// True if the header and every column's offset make sense.
bool is_doom_patch(ByteView bytes);

/// Reads tall patches too. The origin is always set.
Picture decode_doom_patch(ByteView bytes, const DecodeOptions& options = {});

/// Without `tall`, throws Error for a height that only source ports can draw. A sky of Heretic or
/// Hexen is drawn straight from each column's first post, so its posts are not split.
Bytes encode_doom_patch(const IndexedImage& image, bool tall = false, bool is_raven_sky = false);

/// A patch's pixels, from bytes that are known to be a patch.
inline IndexedImage patch_pixels(ByteView bytes) {
  return std::move(decode_doom_patch(bytes).indexed()->texture.image());
}

inline constexpr Size kFlatSize{64, 64};

inline bool fits_doom_flat(ByteView bytes) { return bytes.size() == kFlatSize.area(); }

Picture decode_doom_flat(ByteView bytes, const DecodeOptions& options = {});

/// True if the original `engine` draws a flat of this size.
bool is_flat_size(Size size, std::optional<Engine> engine);

/// Throws Error for holes, and for a size that `engine` does not take.
Bytes encode_doom_flat(const IndexedImage& image, std::optional<Engine> engine = {});

/// True of the sizes at which source ports read a flat of bare indices.
inline bool is_port_flat_size(Size size) {
  return size.width == size.height && size.width >= 8 && size.width <= 256 &&
         std::has_single_bit(static_cast<unsigned>(size.width));
}

/// The picture that ends Heretic's second episode, and the palette in which the game shows it.
inline constexpr const char* kFinalePicture = "E2END";
inline constexpr const char* kFinalePalette = "E2PAL";

/// The size of a lump that `engine` copies straight to the screen; nothing for any other name.
std::optional<Size> raw_screen_size(std::string_view name, Engine engine);

/// The size of a raw screen with this name and number of bytes, in any of the games.
std::optional<Size> size_of_raw_screen(std::string_view name, std::size_t bytes);

}  // namespace palkiln
