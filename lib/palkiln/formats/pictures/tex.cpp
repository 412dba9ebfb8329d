// TEX version 1, little-endian:
//   offset  size  field
//   0       4     "PKTX"
//   4       1     version
//   5       1     flags
//   6       1     transparent index, or 0
//   7       1     mip levels
//   8       2+2   width, height
//   12      2+2   origin, signed
//   16      2     layers
//   18      2     0
//   20      4     CRC-32 of the colours used
//   24            indices: largest level first, each level holding all its layers
#include "palkiln/formats/pictures/tex.h"

#include <utility>

#include "palkiln/base/byte_reader.h"
#include "palkiln/base/byte_writer.h"
#include "palkiln/formats/pictures/raw.h"
#include "palkiln/image/holes.h"

namespace palkiln {
namespace {

constexpr std::string_view kSignature = "PKTX";
constexpr int kVersion = 1;
constexpr int kColumnMajor = 1;
constexpr int kHasTransparent = 2;
constexpr int kHasOrigin = 4;

}  // namespace

bool is_tex(ByteView bytes) { return has_signature(bytes, kSignature); }

Picture decode_tex(ByteView bytes, const DecodeOptions& options) {
  ByteReader in(bytes);
  if (!is_tex(in.take(4, "signature"))) throw Error("byte 0: expected PKTX; is this a TEX file?");
  if (const int version = in.u8("version"); version != kVersion) {
    throw Error("byte 4: this is TEX version {}; this palkiln reads version {}", version, kVersion);
  }
  const int flags = in.u8("flags");
  if ((flags & ~(kColumnMajor | kHasTransparent | kHasOrigin)) != 0) {
    throw Error("byte 5: the flags are {:#04x}; only the lowest three bits have a meaning", flags);
  }
  const std::uint8_t transparent = in.u8("transparent index");
  const int levels = in.u8("mip levels");
  const int width = in.u16le("width");
  const int height = in.u16le("height");
  const Point origin{in.i16le("origin"), in.i16le("origin")};
  const int layers = in.u16le("layers");
  if (levels == 0 || layers == 0) {
    throw Error("found {} mip levels and {} layers; expected at least 1 of each", levels, layers);
  }
  if (in.u16le("reserved field") != 0) throw Error("byte 18: the reserved field is not 0");
  IndexedPicture picture{.palette_crc = in.u32le("palette CRC"),
                         .column_major = (flags & kColumnMajor) != 0};

  const Size size = options.admit(width, height);
  for (int level = 0; level < levels; ++level) {
    auto& images = picture.texture.levels.emplace_back();
    for (int layer = 0; layer < layers; ++layer) {
      images.emplace_back(read_indices(in, level_size(size, level), picture.column_major));
    }
  }
  in.expect_end();
  if ((flags & kHasOrigin) != 0) picture.texture.image().origin = origin;
  if ((flags & kHasTransparent) != 0)
    picture.key = picture.texture.image().transparent = transparent;
  picture.texture = without_key(std::move(picture.texture));
  picture.crc_entries = used_indices(picture.texture);
  return {std::move(picture)};
}

Bytes encode_tex(const Texture& texture, const Palette& palette, const WriteOptions& options) {
  const IndexedImage& image = texture.image();
  const Point origin = image.origin.value_or(Point{});
  if (!std::in_range<std::int16_t>(origin.x) || !std::in_range<std::int16_t>(origin.y)) {
    throw Error("the origin is {},{}; TEX holds -32768 to 32767", origin.x, origin.y);
  }
  if (!std::in_range<std::uint16_t>(texture.layer_count())) {
    throw Error("there are {} layers; TEX holds 65535", texture.layer_count());
  }

  ByteWriter out;
  out.text(kSignature);
  out.u8(kVersion);
  out.u8((options.column_major ? kColumnMajor : 0) | (image.transparent ? kHasTransparent : 0) |
         (image.origin ? kHasOrigin : 0));
  out.u8(image.transparent.value_or(0));
  out.u8(texture.level_count());
  out.u16le(image.width);
  out.u16le(image.height);
  out.u16le(origin.x);
  out.u16le(origin.y);
  out.u16le(texture.layer_count());
  out.u16le(0);
  out.u32le(palette_crc(texture, palette));
  write_indices(out, texture, options.column_major);
  return out.finish();
}

}  // namespace palkiln
