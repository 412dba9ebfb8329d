// TGA, little-endian:
//   offset  size  field
//   0       1     length of the name, which follows this header
//   1       1     1 if a colour map follows the name
//   2       1     kind
//   3       2+2+1 the map's first index, its number of entries, and their bits
//   12      2+2   width, height
//   16      1     bits a pixel
//   17      1     bits 0-3: bits of alpha; bit 4: right to left; bit 5: top row first

#include "palkiln/formats/pictures/tga.h"

#include <algorithm>

#include "palkiln/base/byte_reader.h"
#include "palkiln/formats/pictures/channel_masks.h"
#include "palkiln/formats/pictures/metadata.h"

namespace palkiln {
namespace {

enum TgaKind { kMapped = 1, kTrueColor = 2, kGrey = 3, kRunBit = 8 };

// A byte with its top bit set repeats the next pixel, and any other is followed by pixels. The low
// seven bits are the count, less one. A packet may go on into the next row.
Bytes expand_packets(ByteReader& in, std::size_t size, std::size_t pixel_bytes) {
  Bytes pixels;
  while (pixels.size() < size) {
    const int packet = in.u8("pixels");
    const std::size_t count = packet % 128 + 1;
    const ByteView body = in.take(packet < 128 ? count * pixel_bytes : pixel_bytes, "pixels");
    for (std::size_t i = 0; i < (packet < 128 ? 1 : count); ++i)
      pixels.insert(pixels.end(), body.begin(), body.end());
  }
  return pixels;
}

// The footer of TGA 2 points to an area whose last byte says what the alpha is.
enum TgaAlpha { kUnstated = 0, kIgnored = 1, kUndefined = 2, kPremultipliedAlpha = 4 };

int stated_alpha(ByteView bytes) {
  constexpr std::size_t kFooterBytes = 26, kAlphaKindOffset = 494;
  if (bytes.size() < kFooterBytes ||
      !has_signature(bytes.last(kFooterBytes), "TRUEVISION-XFILE", 8))
    return kUnstated;
  const std::size_t area = ByteReader(bytes.last(kFooterBytes)).u32le("footer");
  return area != 0 && area + kAlphaKindOffset < bytes.size() ? bytes[area + kAlphaKindOffset] : 0;
}

// A picture that uses an index past 255 is returned in true colour.
Picture look_up_map(const Raster<std::uint16_t>& indices, std::size_t first,
                    std::vector<Rgba8> map) {
  for (const std::size_t index : indices.pixels) {
    if (index < first || index >= map.size())
      throw Error("a pixel has index {}, but the colour map has {} entries from {}", index,
                  map.size() - first, first);
  }
  if (std::ranges::max(indices.pixels) >= kPaletteSize)
    return {
        RgbaImage(generate(indices.size(), [&](int x, int y) { return map[indices.at(x, y)]; }))};
  map.resize(std::min<std::size_t>(map.size(), kPaletteSize));
  return {with_color_table(
      IndexedImage(
          generate(indices.size(), [&](int x, int y) -> std::uint8_t { return indices.at(x, y); })),
      std::move(map))};
}

}  // namespace

bool looks_like_tga(ByteView bytes) {
  if (bytes.size() <= 18 || bytes[1] > 1) return false;
  const auto is_color_depth = [](int depth) {
    return depth == 15 || depth == 16 || depth == 24 || depth == 32;
  };
  const int kind = bytes[2] & ~kRunBit, depth = bytes[16];
  if (bytes[1] == 1 && !is_color_depth(bytes[7])) return false;  // A colormap, too, starts 0 1 2 3.
  if (kind == kTrueColor) return is_color_depth(depth);
  return (depth == 8 || depth == 16) && (kind == kGrey || (kind == kMapped && bytes[1] == 1));
}

Picture decode_tga(ByteView bytes, const DecodeOptions& options) {
  if (!looks_like_tga(bytes))
    throw Error("byte 0: this is not a TGA of a kind that palkiln knows, or its header is damaged");
  ByteReader in(bytes);
  in.seek(3, "header");
  const std::size_t first = in.u16le("first entry"), entries = in.u16le("entry count");
  const int entry_depth = in.u8("entry depth");
  in.take(4, "position");
  const int width = in.u16le("width");
  const Size size = options.admit(width, in.u16le("height"));
  const int depth = in.u8("depth"), flags = in.u8("flags"), kind = bytes[2] & ~kRunBit;
  if ((flags & 0xc0) != 0)
    throw Error(
        "byte 17: the TGA's rows are interleaved, which palkiln does not read; save it as PNG");
  in.take(bytes[0], "name");
  const std::size_t entry_bytes = (entry_depth + 7) / 8, pixel_bytes = (depth + 7) / 8;
  const ByteView stored_map = in.take(bytes[1] * entries * entry_bytes, "colour map");

  const bool has_runs = (bytes[2] & kRunBit) != 0;
  const Bytes expanded =
      has_runs ? expand_packets(in, size.area() * pixel_bytes, pixel_bytes) : Bytes();
  const ByteView pixels = has_runs ? expanded : in.take(size.area() * pixel_bytes, "pixels");
  const auto stored = [&](int x, int y) {
    const std::size_t column = (flags & 0x10) != 0 ? size.width - 1 - x : x,
                      row = (flags & 0x20) != 0 ? y : size.height - 1 - y;
    return pixels.subspan((row * size.width + column) * pixel_bytes, pixel_bytes);
  };

  // Programs that write 32 bits often forget to state the number of alpha bits.
  const int color_depth = kind == kMapped ? entry_depth : depth;
  ChannelMasks masks = kind == kGrey
                           ? ChannelMasks{{0xff, 0xff, 0xff, depth == 16 ? 0xff00U : 0}}
                           : usual_masks(color_depth, color_depth == 32 || (flags & 15) != 0);
  const int alpha = stated_alpha(bytes);
  if (!options.alpha && (alpha == kIgnored || alpha == kUndefined)) masks.masks[3] = 0;
  Picture picture;
  if (kind == kMapped) {
    std::vector<Rgba8> map(first, masks.unpack({}));
    for (std::size_t i = 0; i < entries; ++i)
      map.push_back(masks.unpack(stored_map.subspan(i * entry_bytes, entry_bytes)));
    const auto index_at = [&](int x, int y) -> std::uint16_t {
      return stored(x, y)[0] | (depth == 16 ? stored(x, y)[1] << 8 : 0);
    };
    picture = look_up_map(generate(size, index_at), first, std::move(map));
  } else {
    picture.content =
        RgbaImage(generate(size, [&](int x, int y) { return masks.unpack(stored(x, y)); }));
  }
  if (auto* image = std::get_if<RgbaImage>(&picture.content)) image->has_alpha = masks.has_alpha();
  if (!options.alpha) ignore_unused_alpha(picture);
  if (options.alpha ? options.alpha == AlphaMode::kPremultiplied : alpha == kPremultipliedAlpha)
    divide_by_alpha(picture);
  return picture;
}

}  // namespace palkiln
