#include "palkiln/formats/palette_file.h"

#include <algorithm>

#include "palkiln/base/embedded.h"
#include "palkiln/base/limits.h"
#include "palkiln/base/text.h"
#include "palkiln/formats/wad.h"

namespace palkiln {
namespace {

constexpr std::size_t kRawBytes = 768;
constexpr std::size_t kPlaypalBytes = 14 * kRawBytes;

std::vector<Srgb8> read_triples(ByteView bytes) {
  std::vector<Srgb8> colors;
  for (std::size_t i = 0; i + 3 <= bytes.size(); i += 3)
    colors.push_back({bytes[i], bytes[i + 1], bytes[i + 2]});
  return colors;
}

PaletteFile decode_playpal(ByteView bytes, const PaletteReadOptions& options) {
  const std::size_t count = bytes.size() / kRawBytes;
  if (static_cast<std::size_t>(options.number) >= count) {
    throw Error("PLAYPAL holds {}, counted from 0; there is no number {}",
                count_of(count, "palette"), options.number);
  }
  return {.colors = read_triples(bytes.subspan(options.number * kRawBytes, kRawBytes)),
          .is_doom = true,
          .format = "playpal"};
}

PaletteFile read_from_wad(const WadReader& wad, const PaletteReadOptions& options) {
  const WadReader::Entry* lump = wad.find("PLAYPAL");
  if (lump == nullptr)
    throw Error("this WAD has no PLAYPAL lump; take the palette from the game's own WAD");
  if (lump->size > kMaxSmallFileBytes)
    throw Error("PLAYPAL is larger than the limit of {} MiB", kMaxSmallFileBytes >> 20);
  PaletteFile file = decode_playpal(wad.read(*lump), options);
  file.format = "wad";
  return file;
}

}  // namespace

PaletteFile decode_palette(ByteView bytes, const PaletteReadOptions& options) {
  if (is_wad(bytes)) return read_from_wad(WadReader(bytes), options);
  if (bytes.size() == kRawBytes) return {.colors = read_triples(bytes), .format = "raw"};
  if (bytes.size() >= kPlaypalBytes && bytes.size() % kRawBytes < 128)
    return decode_playpal(bytes, options);
  throw Error("it has {} bytes; a palette has 768 (256 colours of R, G, B) and a PLAYPAL 10752",
              bytes.size());
}

PaletteFile read_palette(const Path& path_or_name, const PaletteReadOptions& options) {
  if (is_built_in_palette(path_or_name)) {
    PaletteFile file =
        decode_palette(embedded_file("palettes/" + path_or_name.string() + ".pal"), options);
    file.format = "built-in";
    return file;
  }
  const auto status = file_status(path_or_name);
  if (!status && !is_standard_stream(path_or_name)) {
    throw Error("there is no such file, and it is not a built-in palette ({})",
                join_choices(built_in_palette_names()));
  }
  if (status && status->is_regular && is_wad(read_file_part(path_or_name, 0, 4))) {
    return read_from_wad(WadReader(path_or_name), options);
  }
  return decode_palette(read_file(path_or_name, kMaxSmallFileBytes), options);
}

std::vector<std::string> built_in_palette_names() { return {"desert", "vga"}; }

bool is_built_in_palette(const Path& path_or_name) {
  if (std::ranges::count(built_in_palette_names(), path_or_name.string()) == 0) return false;
  const auto status = file_status(path_or_name);
  return !status || status->is_folder;
}

}  // namespace palkiln
