// Little-endian: u32 version (1), an unused u32, and the u32 numbers of the first and last tile;
// then all the u16 widths, all the u16 heights and all the u32 attributes; then each tile, column
// by column, with 255 for a hole. Of the attributes, byte 0 is the number of further frames (6
// bits) and the way to play them, and byte 3 the speed (4 bits) and flags that Blood uses. Bytes 1
// and 2 are the signed x and y of the origin, from the middle of the bottom edge; for a sprite that
// the map marks as centred, from the centre.

#include "palkiln/formats/engines/art.h"

#include <utility>

#include "palkiln/base/lists.h"
#include "palkiln/base/text.h"
#include "palkiln/formats/pictures/raw.h"
#include "palkiln/image/holes.h"
#include "palkiln/image/raster_ops.h"

namespace palkiln {
namespace {

constexpr std::uint32_t kMostTiles = 1 << 15;

constexpr std::array<std::string_view, 4> kPlayNames = {"still", "swing", "forward", "back"};

Point anchor_of(Size size, bool is_centered) {
  return {size.width / 2, is_centered ? size.height / 2 : size.height};
}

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
  image.origin =
      anchor_of(tile.size, false) + Point{static_cast<std::int8_t>(tile.attributes >> 8),
                                          static_cast<std::int8_t>(tile.attributes >> 16)};
  image.transparent = 255;
  return {IndexedPicture{.texture = without_key(Texture(std::move(image))), .key = 255}};
}

Bytes encode_art(const IndexedImage& image, const EncodeOptions& options) {
  const Point anchor = anchor_of(image.size(), options.centered);
  const Point offset = image.origin.value_or(anchor) - anchor;
  if (!std::in_range<std::int8_t>(offset.x) || !std::in_range<std::int8_t>(offset.y))
    throw Error("the origin is {},{} from the {}; a tile holds -128 to 127", offset.x, offset.y,
                options.centered ? "centre" : "bottom centre");
  const Bytes pixels = transpose(image).pixels;
  const ArtTile tile{options.number, image.size(),
                     options.animation |
                         static_cast<std::uint32_t>((offset.x & 255) << 8 | (offset.y & 255) << 16),
                     pixels};
  return encode_tiles({&tile, 1});
}

std::string stem_for_tile(const ArtTile& tile) {
  const std::uint32_t bits = tile.attributes & 0xff0000ff;
  if (bits == 0) return fmt::format("tile{:04}", tile.number);
  return fmt::format("tile{:04}_{}{}_speed{}{}", tile.number, kPlayNames[bits >> 6 & 3], bits & 63,
                     bits >> 24 & 15, bits >> 28 == 0 ? "" : fmt::format("_flags{}", bits >> 28));
}

std::uint32_t animation_in_stem(std::string_view stem) {
  std::vector<std::string_view> words = split(stem, "_");
  int flags = 0;
  if (words.size() > 3 && words.back().starts_with("flags")) {
    flags = to_int(words.back().substr(5)).value_or(-1);
    words.pop_back();
  }
  if (words.size() < 3 || !words.back().starts_with("speed")) return 0;
  const std::string_view play = words[words.size() - 2];
  for (std::uint32_t way = 0; way < kPlayNames.size(); ++way) {
    if (!play.starts_with(kPlayNames[way])) continue;
    const int frames = to_int(play.substr(kPlayNames[way].size())).value_or(-1),
              speed = to_int(words.back().substr(5)).value_or(-1);
    if (frames < 0 || frames > 63 || speed < 0 || speed > 15 || flags < 0 || flags > 15)
      throw Error(
          "its name must give 0 to 63 further frames, and a speed of 0 to 15, which is all that "
          "Build reads; Blood's flags follow it, as in _speed4_flags2");
    return static_cast<std::uint32_t>(flags << 4 | speed) << 24 | way << 6 |
           static_cast<std::uint32_t>(frames);
  }
  return 0;
}

Bytes gather_art(std::span<const Bytes> files) {
  std::vector<ArtTile> tiles;
  for (const Bytes& file : files) append(tiles, list_tiles(file));
  return encode_tiles(tiles);
}

}  // namespace palkiln
