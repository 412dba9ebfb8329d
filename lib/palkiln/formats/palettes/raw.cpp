// Palettes that are triples of R, G, B with little or nothing around them:
//   raw                 768 bytes, or 48 or 192 for 16 or 64 colours; 8-bit, or 6-bit as on VGA
//   Adobe ACT           768 bytes, then big-endian u16 count and u16 transparent index (or ffff)
//   Animator Pro COL    u32 file size, u16 b123, u16 0, then the triples
//   Build PALETTE.DAT   768 bytes of 6 bits, u16 shade count, the shades, a blend table

#include <algorithm>
#include <array>

#include "palkiln/base/byte_reader.h"
#include "palkiln/base/byte_writer.h"
#include "palkiln/formats/palettes/codecs.h"
#include "palkiln/image/image.h"

namespace palkiln {
namespace {

constexpr std::size_t kBytes = 3 * kPaletteSize;
constexpr std::size_t kOldBlendBytes =
    32640;  // Build's older files: half a blend table, no shade count.

bool fits_six_bits(ByteView bytes) { return std::ranges::max(bytes) < 64; }

std::vector<Srgb8> read_six_bit_triples(ByteView bytes) {
  Bytes widened(bytes.size());
  std::ranges::transform(bytes, widened.begin(), from_six_bits);
  return read_triples(widened);
}

}  // namespace

std::vector<Srgb8> read_triples(ByteView bytes) {
  std::vector<Srgb8> colors;
  for (std::size_t i = 0; i + 3 <= bytes.size(); i += 3)
    colors.push_back({bytes[i], bytes[i + 1], bytes[i + 2]});
  return colors;
}

std::vector<Rgba8> read_opaque_table(ByteView triples) {
  std::vector<Rgba8> entries;
  for (const Srgb8 color : read_triples(triples)) entries.push_back(with_alpha(color));
  return entries;
}

// Any other length is more likely a file that was cut short.
bool is_raw_palette(ByteView bytes) {
  return bytes.size() == kBytes || bytes.size() == 48 || bytes.size() == 192;
}

PaletteFile decode_raw_palette(ByteView bytes, const PaletteReadOptions& options) {
  if (options.bits == 6 && !fits_six_bits(bytes)) {
    throw Error("it holds the value {}, and 6 bits end at 63; leave out {}",
                std::ranges::max(bytes), Flag("--palette-bits", 6));
  }
  if (options.bits == 8 || !fits_six_bits(bytes))
    return {.colors = read_triples(bytes), .takes_bits = true};
  PaletteFile file{.colors = read_six_bit_triples(bytes), .format = "raw6", .takes_bits = true};
  if (!options.bits) {
    file.warnings.push_back(
        {Warning::Kind::kAssumed,
         Message::format("no value is above 63, so it was read as 6-bit VGA; {} or 8 settles that",
                         Flag("--palette-bits", 6))});
  }
  return file;
}

Bytes encode_raw_palette(const Palette& palette) {
  ByteWriter out;
  for (const Rgba8 color : colors_of(palette)) out.bytes(std::array{color.r, color.g, color.b});
  return out.finish();
}

Bytes encode_raw6_palette(const Palette& palette) {
  Bytes bytes = encode_raw_palette(palette);
  for (std::uint8_t& value : bytes) value >>= 2;
  return bytes;
}

bool is_act(ByteView bytes) { return bytes.size() == kBytes + 4; }

PaletteFile decode_act(ByteView bytes, const PaletteReadOptions& /*options*/) {
  ByteReader in(bytes);
  PaletteFile file{.colors = read_triples(in.take(kBytes, "colours"))};
  const int count = in.u16be("colour count");
  const int transparent = in.u16be("transparent index");
  if (count > kPaletteSize) {
    throw Error(
        "it has 772 bytes like an ACT file, but claims {} colours; a raw palette has 768 bytes",
        count);
  }
  if (count != 0) file.colors.resize(count);
  if (transparent > 0 && transparent < kPaletteSize)
    file.marked_transparent = transparent;  // Programs write 0 by default.
  return file;
}

Bytes encode_act(const Palette& palette) {
  ByteWriter out;
  out.bytes(encode_raw_palette(palette));
  out.u16be(palette.size());
  out.u16be(palette.transparent ? *palette.transparent : 0xffff);
  return out.finish();
}

bool is_animator_col(ByteView bytes) { return has_signature(bytes, "\x23\xb1", 4); }

PaletteFile decode_animator_col(ByteView bytes, const PaletteReadOptions& /*options*/) {
  ByteReader in(bytes);
  const std::size_t size = in.u32le("file size");
  in.take(4, "signature");
  return {.colors = read_triples(in.take(std::max<std::size_t>(size, 8) - 8, "colours"))};
}

bool is_build_palette(ByteView bytes) {
  constexpr std::size_t kBlendBytes = 65536;

  if (bytes.size() < kBytes + kOldBlendBytes || !fits_six_bits(bytes.first(kBytes))) return false;
  const std::size_t shades = ByteReader(bytes.subspan(kBytes)).u16le("shade count");
  return (shades >= 1 && shades <= 256 &&
          bytes.size() >= kBytes + 2 + 256 * shades + kBlendBytes) ||
         (bytes.size() - kBytes - kOldBlendBytes) % 256 == 0;
}

PaletteFile decode_build_palette(ByteView bytes, const PaletteReadOptions& /*options*/) {
  PaletteFile file{.colors = read_six_bit_triples(bytes.first(kBytes)), .marked_transparent = 255};
  const std::size_t count = ByteReader(bytes.subspan(kBytes)).u16le("shade count");
  const bool is_old = (bytes.size() - kBytes - kOldBlendBytes) % kPaletteSize == 0;
  file.glowing = unshaded_entries(
      file.colors, is_old ? bytes.subspan(kBytes, bytes.size() - kBytes - kOldBlendBytes)
                          : bytes.subspan(kBytes + 2, count * kPaletteSize));
  file.glowing.erase(255);
  return file;
}

IndexSet unshaded_entries(std::span<const Srgb8> colors, ByteView shades) {
  if (shades.size() < std::size_t{2} * kPaletteSize) return {};
  IndexSet found = IndexSet::range(0, static_cast<int>(colors.size()) - 1);
  for (std::size_t cell = 0; cell < shades.size(); ++cell) {
    const auto column = static_cast<std::uint8_t>(cell);
    // The entry that other columns fade to never changes either, but it does not glow. Nor do the
    // near-black entries, which are dropped below.
    if (shades[cell] != column) found.erase(column);
    if (shades[cell] != column && cell + kPaletteSize >= shades.size()) found.erase(shades[cell]);
  }
  for (const std::uint8_t index : found.indices()) {
    if (std::max({colors[index].r, colors[index].g, colors[index].b}) < 32) found.erase(index);
  }
  return 2 * found.size() < colors.size() ? found : IndexSet();
}

}  // namespace palkiln
