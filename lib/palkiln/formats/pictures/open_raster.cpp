#include "palkiln/formats/pictures/open_raster.h"

#include <algorithm>

#include "palkiln/base/context.h"
#include "palkiln/formats/png/png.h"
#include "palkiln/formats/zip.h"

namespace palkiln {
namespace {

bool is_zip_of_type(ByteView bytes, std::string_view type) {
  return is_zip(bytes) && has_signature(bytes, "mimetype", 30) &&
         as_text(bytes).substr(0, 128).find(type) != std::string_view::npos;
}

}  // namespace

bool is_open_raster(ByteView bytes) { return is_zip_of_type(bytes, "image/openraster"); }
bool is_krita(ByteView bytes) { return is_zip_of_type(bytes, "application/x-krita"); }

Picture decode_merged_picture(ByteView bytes, const DecodeOptions& options) {
  const std::vector<ZipEntry> entries = list_zip(bytes);
  const auto merged = std::ranges::find(entries, "mergedimage.png", &ZipEntry::name);
  if (merged == entries.end())
    throw Error(
        "this OpenRaster or Krita file holds its layers, and no mergedimage.png; export it as PNG");
  DecodeOptions whole = options;
  whole.may_stream = false;
  return in_context(merged->name,
                    [&] { return decode_png(read_zip_entry(bytes, *merged), whole); });
}

}  // namespace palkiln
