// Little-endian: u32 version (1), an unused u32, and the u32 numbers of the first and last tile;
// then all the u16 widths, all the u16 heights and all the u32 attributes; then each tile, column
// by column, with 255 for a hole. Bytes 1 and 2 of the attributes are the signed x and y of the
// tile's origin, from its centre.

#include "palkiln/formats/engines/art.h"

#include <utility>

#include "palkiln/base/lists.h"
#include "palkiln/formats/pictures/raw.h"
#include "palkiln/image/holes.h"
#include "palkiln/image/raster_ops.h"

namespace palkiln {
namespace {

constexpr std::uint32_t kMostTiles = 1 << 15;

Point center_of(Size size) { return {size.width / 2, size.height / 2}; }

}  // namespace

std::vector<ArtTile> list_tiles(ByteView bytes) {
  ByteReader in(bytes);
  if (has_signature(bytes, "BUILDART")) in.take(8, "signature");  // As EDuke32 may begin.
  if (in.u32le("version") != 1)
    throw Error("byte 0: expected version 1; is this an ART file of the Build engine?");
  in.take(4, "tile count");
  const std::uint32_t first = in.u32le("first tile"), last = in.u32le("last tile");
  if (first > last || last >= kMostTiles)
    throw Error("byte 8: its tiles are {} to {}; expected rising numbers below {}", first, last,
                kMostTiles);
  const std::size_t count = last - first + 1;
  ByteReader widths(in.take(2 * count, "widths")), heights(in.take(2 * count, "heights")),
      attributes(in.take(4 * count, "offsets"));
  std::vector<ArtTile> tiles;
  for (auto number = static_cast<int>(first); std::cmp_less_equal(number, last); ++number) {
    ArtTile tile{
        number, {widths.u16le("width"), heights.u16le("height")}, attributes.u32le("offsets")};
    tile.pixels = in.take(tile.size.area(), "pixels");
    if (!tile.pixels.empty()) tiles.push_back(tile);
  }
  return tiles;
}

bool is_art(ByteView bytes) try {
  if (!has_signature(bytes, "BUILDART") && !has_signature(bytes, std::string_view("\1\0\0\0", 4)))
    return false;
  const std::vector<ArtTile> tiles = list_tiles(bytes);
  return !tiles.empty() && &tiles.back().pixels.back() == &bytes.back();
} catch (const Error&) {
  return false;
}

Bytes encode_tiles(std::span<const ArtTile> tiles) {
  const int first = tiles.front().number, last = tiles.back().number;
  if (std::cmp_greater_equal(last, kMostTiles))
    throw Error("a tile would have the number {}; the limit is {}", last, kMostTiles - 1);
  std::vector<ArtTile> all(last - first + 1);
  for (const ArtTile& tile : tiles) all[tile.number - first] = tile;
  ByteWriter out;
  for (const int value : {1, last + 1, first, last}) out.u32le(value);
  for (const ArtTile& tile : all) out.u16le(tile.size.width);
  for (const ArtTile& tile : all) out.u16le(tile.size.height);
  for (const ArtTile& tile : all) out.u32le(tile.attributes);
  for (const ArtTile& tile : all) out.bytes(tile.pixels);
  return out.finish();
}

Picture decode_art(ByteView bytes, const DecodeOptions& options) {
  const std::vector<ArtTile> tiles = list_tiles(bytes);
  if (tiles.size() != 1)
    throw Error("it holds {} tiles; name it by itself, with the extension .art, to take them all",
                tiles.size());
  const ArtTile& tile = tiles[0];
  ByteReader in(tile.pixels);
  IndexedImage image = read_indices(in, options.admit(tile.size.width, tile.size.height), true);
  image.origin = center_of(tile.size) + Point{static_cast<std::int8_t>(tile.attributes >> 8),
                                              static_cast<std::int8_t>(tile.attributes >> 16)};
  image.transparent = 255;
  return {IndexedPicture{.texture = without_key(Texture(std::move(image))), .key = 255}};
}

Bytes encode_art(const IndexedImage& image, int number) {
  const Point offset = image.origin.value_or(center_of(image.size())) - center_of(image.size());
  if (!std::in_range<std::int8_t>(offset.x) || !std::in_range<std::int8_t>(offset.y))
    throw Error("the origin is {},{} from the centre; a tile holds -128 to 127", offset.x,
                offset.y);
  const Bytes pixels = transpose(image).pixels;
  const ArtTile tile{number, image.size(),
                     static_cast<std::uint32_t>((offset.x & 255) << 8 | (offset.y & 255) << 16),
                     pixels};
  return encode_tiles({&tile, 1});
}

Bytes gather_art(std::span<const Bytes> files) {
  std::vector<ArtTile> tiles;
  for (const Bytes& file : files) append(tiles, list_tiles(file));
  return encode_tiles(tiles);
}

}  // namespace palkiln
