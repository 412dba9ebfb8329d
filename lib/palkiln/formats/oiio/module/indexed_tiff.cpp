#include "palkiln/formats/oiio/module/indexed_tiff.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <memory>
#include <numeric>

#include <tiffio.h>

#include "palkiln/image/collage.h"
#include "palkiln/image/raster_ops.h"

namespace palkiln {
namespace {

// Bytes in memory, as the file that libtiff expects.
struct TiffSource {
  ByteView bytes;
  toff_t position = 0;

  static TiffSource& of(thandle_t handle) { return *static_cast<TiffSource*>(handle); }

  static tmsize_t read(thandle_t handle, void* out, tmsize_t wanted) {
    auto& [bytes, position] = of(handle);
    if (position >= bytes.size()) return 0;
    const std::size_t count = std::min<std::size_t>(wanted, bytes.size() - position);
    std::memcpy(out, &bytes[position], count);
    position += count;
    return static_cast<tmsize_t>(count);
  }

  static toff_t seek(thandle_t handle, toff_t offset, int from) {
    auto& [bytes, position] = of(handle);
    return position = offset + (from == SEEK_CUR ? position : from == SEEK_END ? bytes.size() : 0);
  }

  TIFF* open() {
    return TIFFClientOpen(
        "picture", "rm", this, read, [](thandle_t, void*, tmsize_t) -> tmsize_t { return 0; }, seek,
        [](thandle_t) { return 0; },
        [](thandle_t handle) -> toff_t { return of(handle).bytes.size(); }, nullptr, nullptr);
  }
};

template <class Value>
Value field_of(TIFF* tiff, ttag_t tag) {
  Value value{};
  TIFFGetFieldDefaulted(tiff, tag, &value);
  return value;
}

// Some programs put eight bits into the map's sixteen, and others pad them with zeros.
std::vector<Rgba8> read_color_map(TIFF* tiff, int count) {
  std::array<std::uint16_t*, 3> maps{};
  if (TIFFGetField(tiff, TIFFTAG_COLORMAP, maps.data(), &maps[1], &maps[2]) == 0)
    throw Error("the TIFF has indices, and no colour map");
  int bits = 0;
  for (const std::uint16_t* map : maps)
    bits = std::accumulate(map, map + count, bits, std::bit_or());
  const auto byte = [&](int value) -> std::uint8_t {
    return bits < 256 ? value : bits % 256 == 0 ? value / 256 : (value + 128) / 257;
  };
  std::vector<Rgba8> colors(count);
  for (int i = 0; i < count; ++i)
    colors[i] = {byte(maps[0][i]), byte(maps[1][i]), byte(maps[2][i]), 255};
  return colors;
}

}  // namespace

std::optional<Picture> read_indexed_tiff(ByteView bytes, int page) {
  TiffSource source{bytes};
  const std::unique_ptr<TIFF, void (*)(TIFF*)> owner(source.open(), TIFFClose);
  TIFF* tiff = owner.get();
  if (tiff == nullptr || TIFFSetDirectory(tiff, page) == 0) return std::nullopt;
  const int depth = field_of<std::uint16_t>(tiff, TIFFTAG_BITSPERSAMPLE),
            samples = field_of<std::uint16_t>(tiff, TIFFTAG_SAMPLESPERPIXEL);
  if (field_of<std::uint16_t>(tiff, TIFFTAG_PHOTOMETRIC) != PHOTOMETRIC_PALETTE || depth < 1 ||
      8 % depth != 0)
    return std::nullopt;
  if (samples > 1 &&
      (depth != 8 || field_of<std::uint16_t>(tiff, TIFFTAG_PLANARCONFIG) != PLANARCONFIG_CONTIG))
    throw Error("it is an indexed TIFF with its alpha stored apart; save it as PNG");

  // A row of a file without tiles is read as a tile of its own.
  const Size size{field_of<int>(tiff, TIFFTAG_IMAGEWIDTH),
                  field_of<int>(tiff, TIFFTAG_IMAGELENGTH)};
  const bool is_tiled = TIFFIsTiled(tiff) != 0;
  const Size tile = is_tiled ? Size{field_of<int>(tiff, TIFFTAG_TILEWIDTH),
                                    field_of<int>(tiff, TIFFTAG_TILELENGTH)}
                             : Size{size.width, 1};
  check_picture_size(tile.width, tile.height);
  const std::size_t stride = is_tiled ? TIFFTileRowSize(tiff) : TIFFScanlineSize(tiff);
  Bytes stored(stride * tile.height);
  const std::vector<Rgba8> palette = read_color_map(tiff, 1 << depth);
  Collage whole(size);
  for (int top = 0; top < size.height; top += tile.height) {
    for (int left = 0; left < size.width; left += tile.width) {
      if ((is_tiled ? TIFFReadTile(tiff, stored.data(), left, top, 0, 0)
                    : TIFFReadScanline(tiff, stored.data(), top)) < 0)
        throw Error("cannot read it as tiff; it may be damaged or cut short");
      const auto ink_at = [&](int x, int y) {
        const ByteView row = ByteView(stored).subspan(y * stride);
        const std::uint8_t index = packed_value(row, depth, x * samples);
        return Ink{with_alpha(palette[index].rgb(), samples > 1 ? row[x * samples + 1] : 255),
                   index};
      };
      paste(generate(tile, ink_at), whole, {left, top});
    }
  }
  return flatten(whole, palette, {});
}

}  // namespace palkiln
