// Doom's PLAYPAL: raw palettes, one after another. The first is the game's, and the others (13 in
// Doom) are tints of it. Some tools append their credits.

#include <algorithm>

#include "palkiln/base/byte_writer.h"
#include "palkiln/base/limits.h"
#include "palkiln/base/text.h"
#include "palkiln/formats/palettes/codecs.h"
#include "palkiln/formats/zip.h"

namespace palkiln {
namespace {

constexpr std::size_t kBytesEach = 3 * kPaletteSize;
constexpr std::size_t kDoomPalettes = 14;

void write_tinted(ByteWriter& out, const Palette& palette, Srgb tint, double share) {
  for (int index = 0; index < kPaletteSize; ++index) {
    const Srgb color = mix(to_srgb(palette[index]), tint, share);
    for (const double value : {color.r, color.g, color.b}) out.u8(static_cast<int>(value));
  }
}

}  // namespace

bool is_playpal(ByteView bytes) {
  if (bytes.size() == kDoomPalettes * kBytesEach) return true;
  constexpr std::size_t kQuakeColormapBytes = 64 * kPaletteSize + 1;
  if (bytes.size() == kQuakeColormapBytes || bytes.size() < 2 * kBytesEach ||
      bytes.size() > 64 * kBytesEach)
    return false;
  if (bytes.size() % kBytesEach != 0 && bytes.size() < kDoomPalettes * kBytesEach) return false;
  // With no signature and no fixed size, the sign is that the second palette is close to the first.
  std::size_t difference = 0;
  for (std::size_t i = 0; i < kBytesEach; ++i)
    difference += std::abs(bytes[i] - bytes[kBytesEach + i]);
  return difference < 32 * kBytesEach;
}

PaletteFile decode_playpal(ByteView bytes, const PaletteReadOptions& options) {
  const std::size_t count = bytes.size() / kBytesEach;
  if (static_cast<std::size_t>(options.number) >= count) {
    throw Error("PLAYPAL holds {}, counted from 0; there is no number {}",
                count_of(count, "palette"), options.number);
  }
  return {.colors = read_triples(bytes.subspan(options.number * kBytesEach, kBytesEach)),
          .is_doom = true};
}

PaletteFile palette_of_wad(const WadReader& wad, const PaletteReadOptions& options) {
  const std::string name = wad.is_quake() ? "palette" : "PLAYPAL";
  const WadReader::Entry* lump = wad.find(name);
  if (lump == nullptr)
    throw Error("this WAD has no {} lump; take the palette from the game's own files", name);
  if (lump->size > kMaxSmallFileBytes)
    throw Error("{} is larger than the limit of {} MiB", name, kMaxSmallFileBytes >> 20);
  PaletteFile file = wad.is_quake() ? PaletteFile{read_triples(wad.read(*lump))}
                                    : decode_playpal(wad.read(*lump), options);
  constexpr std::size_t kLitBytes = std::size_t{32} * kPaletteSize;
  if (const WadReader::Entry* table = wad.find("COLORMAP");
      table != nullptr && table->size >= kLitBytes && table->size <= kMaxSmallFileBytes)
    file.glowing = unshaded_entries(file.colors, ByteView(wad.read(*table)).first(kLitBytes));
  file.format = "wad";
  return file;
}

PaletteFile decode_pk3_palette(ByteView bytes, const PaletteReadOptions& options) {
  const std::vector<ZipEntry> entries = list_zip(bytes);
  const auto lump = std::ranges::find(entries, "playpal", [](const ZipEntry& entry) {
    return to_lower(entry.name.substr(0, entry.name.find('.')));
  });
  if (lump == entries.end())
    throw Error("this archive has no PLAYPAL; take the palette from the game's own files");
  return decode_playpal(read_zip_entry(bytes, *lump, kMaxSmallFileBytes), options);
}

// The tints are those of Freedoom 0.12, to the byte.
Bytes encode_playpal(const Palette& palette) {
  ByteWriter out;
  write_tinted(out, palette, {}, 0);
  for (int pain = 1; pain <= 8; ++pain) write_tinted(out, palette, {255, 0, 0}, pain * 0.9 / 8);
  for (int pickup = 1; pickup <= 4; ++pickup)
    write_tinted(out, palette, {128, 128, 128}, pickup * 0.4 / 4);
  write_tinted(out, palette, {0, 255, 0}, 0.2);  // The radiation suit.
  return out.finish();
}

// Hexen's first 13 palettes are as in Doom. The engine fixes the order of the rest, but their tints
// are our own choice.
Bytes encode_hexen_playpal(const Palette& palette) {
  ByteWriter out;
  out.bytes(ByteView(encode_playpal(palette)).first(13 * kBytesEach));
  for (int poison = 1; poison <= 8; ++poison)
    write_tinted(out, palette, {44, 92, 36}, poison * 0.1);
  write_tinted(out, palette, {0, 0, 224}, 0.5);  // Frozen.
  for (const Srgb flash :
       {Srgb{255, 255, 255}, Srgb{255, 160, 0}}) {  // Two weapons' flashes die away.
    for (const double share : {0.45, 0.3, 0.15}) write_tinted(out, palette, flash, share);
  }
  return out.finish();
}

}  // namespace palkiln
