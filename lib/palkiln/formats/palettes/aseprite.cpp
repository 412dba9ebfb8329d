// The palette of an Aseprite sprite, little-endian. After a header of 128 bytes come frames, each
// a header of 16 bytes and then chunks: u32 size (with this), u16 type, body. The first frame has
// the palette in a new chunk, an old one, or both.

#include <algorithm>

#include "palkiln/base/byte_reader.h"
#include "palkiln/formats/palettes/codecs.h"

namespace palkiln {
namespace {

constexpr int kNewPalette = 0x2019;
constexpr int kOldPalette = 0x0004;
constexpr int kOldSixBitPalette = 0x0011;
constexpr std::size_t kMostColors = 65536;

void put(std::vector<Rgba8>& table, std::size_t index, Rgba8 color) {
  if (index >= kMostColors) throw Error("its palette has more than {} colours", kMostColors);
  if (index >= table.size()) table.resize(index + 1, with_alpha(kBlack));
  table[index] = color;
}

// u32 size, first and last, 8 spare bytes; then flags, R, G, B, A and perhaps a name for each.
void read_new_chunk(ByteReader in, std::vector<Rgba8>& table) {
  in.take(4, "palette size");
  const std::size_t first = in.u32le("first colour");
  const std::size_t last = in.u32le("last colour");
  in.take(8, "palette header");
  for (std::size_t index = first; index <= last; ++index) {
    const bool has_name = (in.u16le("colour flags") & 1) != 0;
    const ByteView v = in.take(4, "colour");
    put(table, index, {v[0], v[1], v[2], v[3]});
    if (has_name) in.take(in.u16le("name"), "name");
  }
}

// Packets: entries to skip, a count (0 for 256) and that many triples.
void read_old_chunk(ByteReader in, bool is_six_bit, std::vector<Rgba8>& table) {
  std::size_t index = 0;
  for (int packets = in.u16le("packet count"); packets > 0; --packets) {
    index += in.u8("packet");
    const int count = in.u8("packet");
    for (const Srgb8 c : read_triples(in.take(3 * (count == 0 ? 256 : count), "colours"))) {
      put(table, index++,
          with_alpha(is_six_bit ? Srgb8{from_six_bits(c.r), from_six_bits(c.g), from_six_bits(c.b)}
                                : c));
    }
  }
}

}  // namespace

bool is_aseprite(ByteView bytes) { return has_signature(bytes, "\xe0\xa5", 4); }

PaletteFile decode_aseprite(ByteView bytes, const PaletteReadOptions& /*options*/) {
  ByteReader in(bytes);
  in.seek(12, "header");
  const bool is_indexed = in.u16le("depth") == 8;
  in.seek(28, "header");
  const std::uint8_t transparent = in.u8("transparent index");
  in.seek(132, "first frame");
  if (in.u16le("frame signature") != 0xf1fa) throw Error("byte 132: expected an Aseprite frame");
  const std::uint32_t old_count = in.u16le("chunk count");
  in.take(4, "frame header");
  const std::uint32_t new_count = in.u32le("chunk count");

  std::vector<Rgba8> table, old_table;
  for (std::uint32_t chunks = new_count != 0 ? new_count : old_count; chunks > 0; --chunks) {
    const std::size_t size = std::max<std::size_t>(in.u32le("chunk size"), 6);
    const int type = in.u16le("chunk type");
    const ByteReader body(in.take(size - 6, "chunk"));
    if (type == kNewPalette) read_new_chunk(body, table);
    if (type == kOldPalette || type == kOldSixBitPalette)
      read_old_chunk(body, type == kOldSixBitPalette, old_table);
  }
  PaletteFile file = from_color_table(table.empty() ? old_table : table);
  if (is_indexed && transparent != 0) file.marked_transparent = transparent;  // 0 is a habit.
  return file;
}

}  // namespace palkiln
