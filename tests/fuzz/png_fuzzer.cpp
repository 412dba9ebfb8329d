// Checksums would stop nearly every change at the door. So this mends each chunk's CRC, and treats
// the body of an IDAT as rows that are still to be deflated.

#include "fuzz.h"
#include "palkiln/base/byte_reader.h"
#include "palkiln/base/byte_writer.h"
#include "palkiln/base/checksum.h"
#include "palkiln/formats/png/png.h"
#include "palkiln/formats/png/png_chunks.h"
#include "palkiln/formats/zlib.h"

void palkiln::fuzz(ByteView bytes) {
  ByteReader in(bytes);
  ByteWriter out;
  out.bytes(in.take(8, "signature"));
  std::size_t row_bytes = 0;
  while (in.remaining() >= 12) {
    const std::size_t length = in.u32be("length");
    Bytes chunk = to_bytes(in.take(4, "type"));
    Bytes body = to_bytes(in.take(length, "body"));
    in.take(4, "CRC");
    if (as_text(chunk) == "IHDR" && length == 13) {
      const PngFile shape{.depth = body[8], .color = PngColor{body[9]}};
      row_bytes = body[12] == 0 ? body[7] * (1 + shape.row_bytes(body[3])) : 0;
    }
    if (as_text(chunk) == "IDAT") {
      if (row_bytes != 0) body.resize(row_bytes);
      body = deflate(body);
    }
    out.u32be(body.size());
    chunk.insert(chunk.end(), body.begin(), body.end());
    out.bytes(chunk);
    out.u32be(crc32(chunk));
  }
  decode_png(out.view(), small_pictures());
}
