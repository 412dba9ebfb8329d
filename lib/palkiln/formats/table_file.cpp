#include "palkiln/formats/table_file.h"

#include "palkiln/base/error.h"
#include "palkiln/formats/png.h"

namespace palkiln {
namespace {

constexpr std::size_t kMaxRows = 256;

bool is_whole_rows(ByteView bytes) {
  const std::size_t rows = bytes.size() / kPaletteSize;
  return rows >= 2 && rows <= kMaxRows && bytes.size() % kPaletteSize == 0;
}

}  // namespace

std::vector<std::string> table_format_names() { return {"raw", "png"}; }

Bytes encode_table(const Raster<std::uint8_t>& table, const Palette& palette,
                   std::string_view format, const Path& path) {
  if (format == "png" || (format.empty() && extension_of(path) == ".png")) {
    IndexedImage image(table);
    image.transparent = palette.transparent;
    return encode_png(image, palette);
  }
  return table.pixels;
}

Colormap decode_colormap(ByteView bytes) {
  if (is_png(bytes)) {
    const Picture picture = decode_png(bytes);
    const auto* indexed = std::get_if<IndexedPicture>(&picture.content);
    if (indexed == nullptr || picture.size().width != kPaletteSize) {
      throw Error("a colormap as a picture is indexed and 256 wide; this one is {} and {} wide",
                  indexed == nullptr ? "true colour" : "indexed", picture.size().width);
    }
    return decode_colormap(indexed->texture.image().pixels);
  }
  if (!is_whole_rows(bytes)) {
    throw Error("it has {} bytes; a colormap has 2 to {} rows of 256", bytes.size(), kMaxRows);
  }
  Colormap colormap({kPaletteSize, static_cast<int>(bytes.size() / kPaletteSize)});
  std::copy_n(bytes.begin(), colormap.pixels.size(), colormap.pixels.begin());
  return colormap;
}

bool looks_like_colormap(ByteView bytes) {
  if (!is_whole_rows(bytes)) return false;
  int unchanged = 0;
  for (int index = 0; index < kPaletteSize; ++index) unchanged += bytes[index] == index ? 1 : 0;
  return unchanged >= kPaletteSize / 2;
}

}  // namespace palkiln
