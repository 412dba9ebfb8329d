// IFF, big-endian: "FORM", a length, "ILBM" or "PBM ", and then chunks, each a name, a u32 length
// and a body that is padded to an even length.
//   BMHD   u16 width, height, x, y; u8 planes, masking, compression, flags; u16 transparent index
//   CMAP   R, G, B for each entry
//   CAMG   the Amiga's screen mode
//   BODY   the rows, each padded to 16 bits in each plane; compression 1 is PackBits

#include "palkiln/formats/pictures/lbm.h"

#include <algorithm>
#include <map>

#include "palkiln/formats/palettes/codecs.h"
#include "palkiln/formats/pictures/packbits.h"
#include "palkiln/image/raster_ops.h"

namespace palkiln {
namespace {

enum LbmMasking { kMaskPlane = 1, kClearIndex = 2 };
constexpr std::uint32_t kHalfBriteMode = 0x80, kHoldAndModifyMode = 0x800;

std::map<std::string_view, ByteView> read_iff_chunks(ByteView bytes) {
  std::map<std::string_view, ByteView> chunks;
  ByteReader in(bytes);
  in.seek(12, "chunks");
  while (!chunks.contains("BODY")) {
    in.take(in.offset() % 2, "padding");
    const std::string_view name = as_text(in.take(4, "next chunk"));
    chunks[name] = in.take(in.u32be("chunk's length"), "chunk");
  }
  return chunks;
}

std::vector<Rgba8> read_lbm_colors(ByteView triples, bool is_half_brite) {
  std::vector<Rgba8> colors =
      read_opaque_table(triples.first(std::min<std::size_t>(triples.size(), 3 * kPaletteSize)));
  if (!is_half_brite) return colors;
  colors.resize(32, with_alpha(kBlack));
  for (int i = 0; i < 32; ++i)
    colors.push_back(with_alpha(rgb(to_number(colors[i].rgb()) >> 1 & 0x7f7f7f)));
  return colors;
}

}  // namespace

bool is_lbm(ByteView bytes) {
  return has_signature(bytes, "FORM") &&
         (has_signature(bytes, "ILBM", 8) || has_signature(bytes, "PBM ", 8));
}

Picture decode_lbm(ByteView bytes, const DecodeOptions& options) {
  if (!is_lbm(bytes)) throw Error("byte 0: this is not a Deluxe Paint picture");
  auto chunks = read_iff_chunks(bytes);
  ByteReader header(chunks["BMHD"]);
  const int width = header.u16be("width");
  const Size size = options.admit(width, header.u16be("height"));
  header.take(4, "position");
  const int planes = header.u8("planes"), masking = header.u8("masking"),
            compression = header.u8("compression");
  header.take(1, "flags");
  const std::size_t clear = header.u16be("transparent index");
  const std::uint32_t mode =
      chunks["CAMG"].size() < 4 ? 0 : ByteReader(chunks["CAMG"]).u32be("mode");
  const bool changes_colors =
      chunks.contains("SHAM") || chunks.contains("CTBL") || chunks.contains("PCHG");
  if (planes < 1 || planes > 8 || compression > 1 || (mode & kHoldAndModifyMode) != 0 ||
      changes_colors)
    throw Error(
        "it is a Deluxe Paint picture that has more than one palette's colours, or an unusual "
        "compression; save it as PNG");

  const bool is_chunky = has_signature(bytes, "PBM ", 8),
             has_mask = !is_chunky && masking == kMaskPlane;
  const std::size_t plane_bytes = (size.width + 15) / 16 * 2;
  const std::size_t stride =
      is_chunky ? size.width + size.width % 2 : plane_bytes * (planes + (has_mask ? 1 : 0));
  ByteReader body(chunks["BODY"]);
  const Bytes rows = compression == 1 ? unpack_bits(body, stride * size.height)
                                      : to_bytes(body.take(stride * size.height, "pixels"));
  const auto bit_at = [&](int x, int y, int plane) {
    return packed_value(ByteView(rows).subspan(y * stride + plane * plane_bytes), 1, x);
  };

  IndexedImage image(size);
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) {
      if (is_chunky) image.at(x, y) = rows[y * stride + x];
      for (int plane = 0; plane < planes && !is_chunky; ++plane)
        image.at(x, y) |= bit_at(x, y, plane) << plane;
      if (has_mask && bit_at(x, y, planes) == 0) image.make_hole(x, y);
    }
  }
  std::vector<Rgba8> colors =
      read_lbm_colors(chunks["CMAP"], planes == 6 && (mode & kHalfBriteMode) != 0);
  if (masking == kClearIndex && clear < colors.size()) colors[clear].a = 0;
  return {with_color_table(std::move(image), std::move(colors))};
}

}  // namespace palkiln
