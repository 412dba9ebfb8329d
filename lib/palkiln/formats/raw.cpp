#include "palkiln/formats/raw.h"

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
