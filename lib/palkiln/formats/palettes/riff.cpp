// Microsoft's RIFF palette, little-endian: "RIFF", u32 size, "PAL ", then chunks of a name, a u32
// size and a body padded to even length. The "data" chunk is u16 version, u16 count, and R, G, B
// and flags for each colour.

#include "palkiln/base/byte_reader.h"
#include "palkiln/base/byte_writer.h"
#include "palkiln/formats/palettes/codecs.h"

namespace palkiln {

bool is_riff_palette(ByteView bytes) {
  return has_signature(bytes, "RIFF") && has_signature(bytes, "PAL ", 8);
}

PaletteFile decode_riff_palette(ByteView bytes, const PaletteReadOptions& /*options*/) {
  ByteReader in(bytes);
  in.take(12, "header");
  while (as_text(in.take(4, "data chunk")) != "data") {
    const std::size_t size = in.u32le("chunk size");
    in.take(size + size % 2, "chunk");
  }
  in.take(6, "data chunk");  // Its size is often wrong, so only the count is believed.
  PaletteFile file;
  for (int count = in.u16le("colour count"); count > 0; --count) {
    file.colors.push_back(read_triples(in.take(4, "colours"))[0]);
  }
  return file;
}

Bytes encode_riff_palette(const Palette& palette) {
  ByteWriter out;
  out.text("RIFF");
  out.u32le(16 + 4 * palette.size());
  out.text("PAL data");
  out.u32le(4 + 4 * palette.size());
  out.u16le(0x300);
  out.u16le(palette.size());
  for (const Srgb8 color : palette.colors) out.bytes(Bytes{color.r, color.g, color.b, 0});
  return out.finish();
}

}  // namespace palkiln
