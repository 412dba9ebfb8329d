#include "palkiln/formats/pictures/raw.h"

#include "palkiln/image/raster_ops.h"

namespace palkiln {

IndexedImage read_indices(ByteReader& in, Size size, bool column_major) {
  Raster<std::uint8_t> stored;
  stored.pixels = to_bytes(in.take(size.area(), "pixels"));
  stored.width = column_major ? size.height : size.width;
  stored.height = column_major ? size.width : size.height;
  return IndexedImage(column_major ? transpose(stored) : std::move(stored));
}

void write_indices(ByteWriter& out, const Texture& texture, bool column_major) {
  for (const auto& level : texture.levels) {
    for (const IndexedImage& layer : level) {
      if (column_major) {
        out.bytes(transpose(layer).pixels);
      } else {
        out.bytes(layer.pixels);
      }
    }
  }
}

Picture decode_raw(ByteView bytes, const DecodeOptions& options) {
  for (const std::size_t header : {0, 4, 8}) {
    if (bytes.size() <= header || (header == 0 && !options.size)) continue;
    ByteReader in(bytes);
    const auto side = [&](int Size::*given) -> std::uint64_t {
      return header == 0   ? options.size.value_or(Size{}).*given
             : header == 4 ? in.u16le("size")
                           : in.u32le("size");
    };
    const std::uint64_t width = side(&Size::width);
    const std::uint64_t height = side(&Size::height);
    if (width * height != in.remaining()) continue;
    const Size size = options.admit(width, height);
    if (size == options.size.value_or(size))
      return {IndexedPicture{.texture = Texture(read_indices(in, size)), .marks_holes = false}};
  }
  if (!options.size)
    throw Error("bare indices do not tell their size; give {} WxH", Flag("--input-size"));
  throw Error("it has {} bytes, and {}x{} needs {}", bytes.size(), options.size->width,
              options.size->height, options.size->area());
}

Bytes encode_raw(const Texture& texture, const WriteOptions& options) {
  ByteWriter out;
  for (const int side : {texture.image().width, texture.image().height}) {
    if (options.raw_header == RawHeader::kU16) out.u16le(side);
    if (options.raw_header == RawHeader::kU32) out.u32le(side);
  }
  write_indices(out, texture, options.column_major);
  return out.finish();
}

}  // namespace palkiln
