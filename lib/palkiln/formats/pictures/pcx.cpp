// PCX, little-endian:
//   offset  size  field
//   0       4     10, version, 1 if compressed, bits a pixel in each plane
//   4       4x2   first x, first y, last x, last y
//   16      48    a palette of 16 colours
//   65      1     planes
//   66      2     bytes a row in each plane
//   128           rows, each plane after plane
// A byte from c0 on repeats the next by its low 6 bits.
// With 8 bits and one plane, the last 769 bytes are 12 and the palette.

#include "palkiln/formats/pictures/pcx.h"

#include <algorithm>
#include <bit>

#include "palkiln/base/byte_reader.h"
#include "palkiln/base/byte_writer.h"
#include "palkiln/formats/palettes/codecs.h"
#include "palkiln/image/raster_ops.h"

namespace palkiln {
namespace {

constexpr std::size_t kHeaderBytes = 128;
constexpr std::size_t kTrailerBytes = 769;
constexpr int kRunMark = 0xc0;
constexpr int kLongestRun = 63;

// Some writers let a run go on into the next row, so all rows are one stream.
Bytes read_rows(ByteReader& in, std::size_t size, bool is_compressed) {
  if (!is_compressed) return to_bytes(in.take(size, "pixels"));
  Bytes rows;
  while (rows.size() < size) {
    const std::uint8_t byte = in.u8("pixels");
    if (byte < kRunMark) {
      rows.push_back(byte);
    } else {
      rows.insert(rows.end(), byte - kRunMark, in.u8("pixels"));
    }
  }
  return rows;
}

std::vector<Rgba8> read_colors(ByteView bytes, int bits) {
  if (bits == 1) return {with_alpha(kBlack), with_alpha(kWhite)};
  if (bits == 8 &&
      (bytes.size() < kHeaderBytes + kTrailerBytes || bytes.last(kTrailerBytes)[0] != 12)) {
    throw Error("the PCX does not end in its palette; is it cut short?");
  }
  return read_opaque_table(bits == 8 ? bytes.last(kTrailerBytes - 1)
                                     : bytes.subspan(16, 3 << bits));
}

}  // namespace

bool is_pcx(ByteView bytes) {
  return bytes.size() > kHeaderBytes && bytes[0] == 10 && bytes[1] <= 5 && bytes[2] <= 1 &&
         std::has_single_bit(bytes[3]) && bytes[3] <= 8 && bytes[65] >= 1 && bytes[65] <= 4;
}

Picture decode_pcx(ByteView bytes, const DecodeOptions& options) {
  if (!is_pcx(bytes)) throw Error("byte 0: this is not a PCX, or its header is cut short");
  ByteReader in(bytes);
  in.seek(4, "size");
  const Point first{in.u16le("size"), in.u16le("size")};
  const Point last{in.u16le("size"), in.u16le("size")};
  const Size size = options.admit(last.x - first.x + 1, last.y - first.y + 1);
  const int depth = bytes[3];
  const int planes = bytes[65];
  in.seek(66, "row length");
  const std::size_t stride = in.u16le("row length");
  const bool is_true_color = depth == 8 && planes >= 3;
  if (8 * stride < static_cast<std::size_t>(size.width) * depth ||
      (!is_true_color && planes > 1 && depth * planes > 4)) {
    throw Error("byte 65: {} planes of {} bytes do not make a row of {} pixels of {} bits", planes,
                stride, size.width, depth);
  }

  std::vector<Rgba8> colors;
  if (!is_true_color) colors = read_colors(bytes, depth * planes);
  in = ByteReader(bytes.first(bytes.size() - (colors.size() == kPaletteSize ? kTrailerBytes : 0)));
  in.seek(kHeaderBytes, "pixels");
  const Bytes rows = read_rows(in, stride * planes * size.height, bytes[2] == 1);
  const auto sample = [&](int x, int y, int plane) {
    return packed_value(ByteView(rows).subspan((y * planes + plane) * stride), depth, x);
  };

  if (is_true_color) {
    RgbaImage image(generate(size, [&](int x, int y) {
      return with_alpha({sample(x, y, 0), sample(x, y, 1), sample(x, y, 2)},
                        planes == 4 ? sample(x, y, 3) : 255);
    }));
    image.has_alpha = planes == 4;
    return {std::move(image)};
  }
  IndexedImage image(generate(size, [&](int x, int y) {
    std::uint8_t index = 0;
    for (int plane = 0; plane < planes; ++plane) index |= sample(x, y, plane) << (plane * depth);
    return index;
  }));
  return {with_color_table(std::move(image), std::move(colors))};
}

Bytes encode_pcx(const IndexedImage& image, const Palette& palette) {
  constexpr int kDotsPerInch = 72;
  const int stride = image.width + image.width % 2;
  ByteWriter out;
  out.bytes(Bytes{10, 5, 1, 8});
  for (const int value : {0, 0, image.width - 1, image.height - 1, kDotsPerInch, kDotsPerInch})
    out.u16le(value);
  out.zeros(49);
  out.u8(1);
  out.u16le(stride);
  out.u16le(1);  // Colour, not grey.
  out.align(kHeaderBytes);
  for (int y = 0; y < image.height; ++y) {
    const auto index_at = [&](int x) { return image.at(std::min(x, image.width - 1), y); };
    for (int x = 0, run = 0; x < stride; x += run) {
      for (run = 1; run < kLongestRun && x + run < stride && index_at(x + run) == index_at(x);)
        ++run;
      if (run > 1 || index_at(x) >= kRunMark) out.u8(kRunMark + run);
      out.u8(index_at(x));
    }
  }
  out.u8(12);
  out.bytes(encode_raw_palette(palette));
  return out.finish();
}

}  // namespace palkiln
