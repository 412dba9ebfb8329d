// Chooses which index stands for holes in a file. See image/holes.h.
#pragma once

#include <cstdint>
#include <optional>

#include "palkiln/base/warning.h"
#include "palkiln/image/holes.h"

namespace palkiln {

/// How a format stores holes.
enum class HoleStyle {
  kNamedKey,  ///< As a key, which the file names.
  /// As a key if an index is available, and otherwise in the mask. For callers of the library.
  kKeyOrMask,
  kPalettesKey,  ///< As the palette's transparent index, since the file cannot name a key.
  kQuakeKey,     ///< As index 255.
  kNoKey,        ///< The encoder reads the mask: it leaves the holes out, or refuses them.
};

/// The key for a texture in a file of this style; nothing if it needs none. A short palette without
/// a transparent index gives the first index past its end. Throws Error if the texture has holes
/// and no index can stand for them.
std::optional<std::uint8_t> choose_key(const Texture& texture, const Palette& palette,
                                       const KeyWish& wish, HoleStyle style);

/// Gives the solid pixels of index `key` the nearest other entry, so that the key is free to stand
/// for holes. Warns if that changes the full-size picture.
Warnings free_key(Texture& texture, std::uint8_t key, const Palette& palette, Metric metric);

/// Frees the key that `choose_key` gives, and puts it in place of the masks.
Warnings apply_key(Texture& texture, const Palette& palette, const KeyWish& wish, HoleStyle style);

}  // namespace palkiln
