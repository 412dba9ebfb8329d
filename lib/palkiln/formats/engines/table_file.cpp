#include "palkiln/formats/engines/table_file.h"

#include "palkiln/colormap/engine_tables.h"
#include "palkiln/formats/c_source.h"
#include "palkiln/formats/oiio/oiio.h"
#include "palkiln/formats/palettes/codecs.h"
#include "palkiln/formats/pictures/raw.h"
#include "palkiln/formats/png/png.h"
#include "palkiln/image/raster_ops.h"

namespace palkiln {
namespace {

constexpr std::size_t kMaxRows = 256;
constexpr std::size_t kQuakeRows = 64;
constexpr std::size_t kBuildHeaderBytes = 770;

bool is_whole_rows(ByteView bytes) {
  const std::size_t rows = bytes.size() / kPaletteSize;
  return rows >= 2 && rows <= kMaxRows &&
         bytes.size() % kPaletteSize <= (rows == kQuakeRows ? 1 : 0);
}

bool is_mostly_identity(const Colormap& table, int row) {
  int unchanged = 0;
  for (int index = 0; index < kPaletteSize; ++index)
    unchanged += table.at(index, row) == index ? 1 : 0;
  return unchanged >= kPaletteSize / 2;
}

TableFile split_at(ByteView bytes, std::size_t offset, std::size_t rows) {
  ByteReader in(bytes);
  return {to_bytes(in.take(offset, "header")),
          read_indices(in, {kPaletteSize, static_cast<int>(rows)}),
          to_bytes(in.take(in.remaining(), "rest"))};
}

}  // namespace

TableFile quake_table_file(Colormap colormap, const Palette& palette) {
  return {{}, std::move(colormap), {static_cast<std::uint8_t>(palette.fullbright.size())}};
}

TableFile build_table_file(Colormap colormap, const Palette& palette,
                           const Raster<std::uint8_t>& blend) {
  ByteWriter header;
  header.bytes(encode_raw6_palette(palette));
  header.u16le(colormap.height);
  return {header.finish(), std::move(colormap), blend.pixels};
}

std::vector<std::string> table_format_names() { return {"raw", "png", "c"}; }

Bytes encode_table(const TableFile& file, const Palette& palette, std::string_view format,
                   const Path& path) {
  const std::string extension = format.empty() ? extension_of(path) : "." + std::string(format);
  if (extension == ".png") {
    IndexedImage image(file.table);
    image.transparent = palette.transparent;
    return encode_png(image, palette);
  }
  if (extension == ".tex" || extension == ".pcx" || is_oiio_extension(extension)) {
    throw UsageError(
        "{}: a table is written as bare bytes, .png or .h; give --format raw to keep this name",
        path.string());
  }
  ByteWriter out;
  for (const Bytes* part : {&file.before, &file.table.pixels, &file.after}) out.bytes(*part);
  if (extension == ".c" || extension == ".h")
    return encode_c_array(out.view(), path, "table", {{"ROWS", file.table.height}});
  return out.finish();
}

TableFile decode_colormap(ByteView bytes) {
  if (is_png(bytes)) {
    const Picture picture = decode_png(bytes);
    const auto* indexed = std::get_if<IndexedPicture>(&picture.content);
    if (indexed == nullptr || picture.size().width != kPaletteSize) {
      throw Error("a colormap as a picture is indexed and 256 wide; this one is {} and {} wide",
                  indexed == nullptr ? "true colour" : "indexed", picture.size().width);
    }
    return decode_colormap(indexed->texture.image().pixels);
  }
  if (is_whole_rows(bytes)) return split_at(bytes, 0, bytes.size() / kPaletteSize);
  if (is_build_palette(bytes)) {
    const std::size_t rows = ByteReader(bytes.subspan(kBuildHeaderBytes - 2)).u16le("shade count");
    if (rows >= 2 && rows <= kMaxRows) return split_at(bytes, kBuildHeaderBytes, rows);
  }
  throw Error("it has {} bytes; a colormap has 2 to {} rows of 256", bytes.size(), kMaxRows);
}

Colormap fading_rows(const Colormap& table) {
  const bool is_quake = table.height == kQuakeRows &&
                        is_mostly_identity(table, kQuakeFullLightRow) &&
                        !is_mostly_identity(table, 0);
  return crop(table, {0, is_quake ? kQuakeFullLightRow : 0, kPaletteSize,
                      is_quake || table.height == 34 ? 32 : table.height});
}

bool looks_like_colormap(ByteView bytes) {
  return is_whole_rows(bytes) &&
         is_mostly_identity(fading_rows(split_at(bytes, 0, bytes.size() / kPaletteSize).table), 0);
}

}  // namespace palkiln
