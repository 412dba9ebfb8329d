// The Build engine's ART files.
#pragma once

#include <span>
#include <vector>

#include "palkiln/formats/decoding.h"
#include "palkiln/formats/encoding.h"

namespace palkiln {

/// True if the header's sizes account for the file.
bool is_art(ByteView bytes);

/// One of an ART file's tiles. It views the file's bytes.
struct ArtTile {
  int number = 0;
  Size size;
  std::uint32_t attributes = 0;  ///< Its offsets and animation.
  ByteView pixels;
};

/// The tiles that are not empty.
std::vector<ArtTile> list_tiles(ByteView bytes);

/// An ART file of these tiles, whose numbers must rise.
Bytes encode_tiles(std::span<const ArtTile> tiles);

/// Decodes a file of one tile. The picture's origin is always set.
Picture decode_art(ByteView bytes, const DecodeOptions& options = {});

/// A file that has this picture as its only tile. Requires that its holes are index 255.
Bytes encode_art(const IndexedImage& image, const EncodeOptions& options);

/// A file's stem for a tile: "tile0300", or for an animated tile "tile0300_forward3_speed4". The
/// animation goes into the name, since a name survives any paint program and format.
std::string stem_for_tile(const ArtTile& tile);

/// The bits of a tile's attributes that a stem from `stem_for_tile` spells out; 0 for any other
/// stem.
std::uint32_t animation_in_stem(std::string_view stem);

/// The tiles of several files, in one.
Bytes gather_art(std::span<const Bytes> files);

}  // namespace palkiln
