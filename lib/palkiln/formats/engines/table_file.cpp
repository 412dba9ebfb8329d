#include "palkiln/formats/engines/table_file.h"

#include "palkiln/colormap/engine_tables.h"
#include "palkiln/colormap/shades.h"
#include "palkiln/core.h"
#include "palkiln/formats/c_source.h"
#include "palkiln/formats/palettes/codecs.h"
#include "palkiln/formats/picture_formats.h"
#include "palkiln/formats/pictures/raw.h"
#include "palkiln/formats/png/png.h"
#include "palkiln/image/raster_ops.h"
#include "palkiln/palette/engine_rules.h"

namespace palkiln {
namespace {

constexpr std::size_t kMaxRows = 512;  // 256 shades in two phases.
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

// Under a coloured light no row is the identity. But the columns still never come back to an entry
// that they have left, and they end on fewer entries than they start on.
bool fades_steadily(const Shades& shades) {
  constexpr int kFewestRows = 8;
  IndexSet first, last;
  for (int index = 0; index < kPaletteSize; ++index) {
    IndexSet left;
    for (int row = 1; row < shades.count(); ++row) {
      const std::uint8_t above = shades.at(index, row - 1, 0), own = shades.at(index, row, 0);
      if (own != above) left.insert(above);
      if (left.contains(own)) return false;
    }
    first.insert(shades.at(index, 0, 0));
    last.insert(shades.at(index, shades.count() - 1, 0));
  }
  return shades.count() >= kFewestRows && first.size() >= kPaletteSize / 8 &&
         last.size() < first.size();
}

TableFile split_at(ByteView bytes, std::size_t offset, std::size_t rows) {
  ByteReader in(bytes);
  return {to_bytes(in.take(offset, "header")),
          read_indices(in, {kPaletteSize, static_cast<int>(rows)}),
          to_bytes(in.take(in.remaining(), "rest"))};
}

}  // namespace

TableFile make_colormap_file(Palette palette, std::optional<Engine> engine,
                             const ColormapOptions& options) {
  if (engine && options.phases != 1) {
    throw UsageError(
        "{}: this engine's colormap has a fixed layout, and its renderer reads only one table; "
        "leave out {}, or {}",
        Flag("--phases", options.phases), Flag("--phases"), Flag("--engine"));
  }
  if (engine && is_doom_family(engine))
    return {.table = make_doom_colormap(palette, *engine, options)};
  if (engine == Engine::kQuake)
    return {{},
            make_quake_colormap(palette, options),
            {static_cast<std::uint8_t>(palette.fullbright.size())}};
  if (engine != Engine::kBuild) return {.table = make_shades(palette, options).table};

  // The colormap and the blend table must suit the colours that Build will show, which have 6 bits.
  ByteWriter header;
  header.bytes(encode_raw6_palette(palette));
  palette.colors = decode_raw_palette(header.view(), {.bits = 6}).colors;
  header.u16le(options.shades);

  return {header.finish(), make_shades(palette, options).table,
          make_engine_blend_table(palette, engine, {.metric = options.metric}).pixels};
}

std::vector<std::string> table_format_names() {
  return {"raw", "png", "index-png", "rgb-png", "c"};
}

Bytes encode_table(const TableFile& file, const Palette& palette, std::string_view format,
                   const Path& path) {
  const std::string extension = format.empty() ? extension_of(path) : "." + std::string(format);
  if (extension == ".index-png") return encode_index_png(IndexedImage(file.table));
  if (extension == ".png" || extension == ".rgb-png") {
    IndexedImage image(file.table);
    image.transparent = palette.transparent;  // The key maps to itself in every row.
    return extension == ".png" ? encode_png(image, palette) : encode_png(to_rgba(image, palette));
  }
  // Engines keep their look-up tables, as well as pictures, in .lmp files.
  if (has_picture_extension(Path("table" + extension)) && extension != ".lmp") {
    throw UsageError("{}: a table is written as bare bytes, .png or .h; give {} to keep this name",
                     path.generic_string(), Flag("--format", "raw"));
  }
  ByteWriter out;
  for (const Bytes* part : {&file.before, &file.table.pixels, &file.after}) out.bytes(*part);
  if (extension == ".c" || extension == ".h")
    return encode_c_array(out.view(), path, "table", {{"ROWS", file.table.height}});
  return out.finish();
}

TableFile decode_colormap(ByteView bytes) {
  if (is_png(bytes)) {
    const Picture picture =
        parse_png(bytes).color == PngColor::kGrey ? decode_index_png(bytes) : decode_png(bytes);
    const IndexedPicture* indexed = picture.indexed();
    if (indexed == nullptr || picture.size().width != kPaletteSize) {
      throw Error("a colormap as a picture is indexed and 256 wide; this one is {} and {} wide",
                  indexed == nullptr ? "true colour" : "indexed", picture.size().width);
    }
    const IndexedImage& image = indexed->texture.image();
    return decode_colormap((indexed->key ? with_key(image, *indexed->key) : image).pixels);
  }
  if (is_whole_rows(bytes)) return split_at(bytes, 0, bytes.size() / kPaletteSize);
  if (is_build_palette(bytes)) {
    const std::size_t rows = ByteReader(bytes.subspan(kBuildHeaderBytes - 2)).u16le("shade count");
    if (rows >= 2 && rows <= kMaxRows) return split_at(bytes, kBuildHeaderBytes, rows);
  }
  throw Error("it has {} bytes; a colormap has 2 to {} rows of 256", bytes.size(), kMaxRows);
}

Shades fading_rows(const TableFile& file) {
  const Colormap& table = file.table;
  const bool is_quake = table.height == kQuakeRows &&
                        (file.after.size() == 1 || (is_mostly_identity(table, kQuakeFullLightRow) &&
                                                    !is_mostly_identity(table, 0)));
  if (!is_quake && count_phases(table) == 2) return {table, 2};
  return {crop(table, {0, is_quake ? kQuakeFullLightRow : 0, kPaletteSize,
                       is_quake || table.height == 34 ? 32 : table.height})};
}

bool looks_like_colormap(ByteView bytes) {
  if (!is_whole_rows(bytes)) return false;
  if (bytes.size() % kPaletteSize == 1) return true;  // Only Quake's has that last byte.
  const Shades shades = fading_rows(split_at(bytes, 0, bytes.size() / kPaletteSize));
  return is_mostly_identity(shades.table, 0) || fades_steadily(shades);
}

}  // namespace palkiln
