#include "palkiln/sources/picture_file.h"

#include "palkiln/base/context.h"
#include "palkiln/formats/picture_formats.h"
#include "palkiln/formats/png/png.h"
#include "palkiln/platform/files.h"

namespace palkiln {

PictureFile load_picture(const Input& input, DecodeOptions options, const Growth& growth) {
  PictureFile file;
  options.path = input.path;
  if (input.lump) options.format = input.lump->format;
  options.on_size = [&](Size size) {
    file.memory.reset();
    file.memory = claim_memory(growth ? growth(size) : size);
  };
  in_context(input.name(), [&] {
    file.bytes = input.lump
                     ? read_file_part(input.path, input.lump->entry.offset, input.lump->entry.size)
                     : read_file(input.path);
    file.picture = decode_picture(file.bytes, options);
  });
  if (!std::holds_alternative<RowStream>(file.picture.content)) file.bytes = Bytes();
  file.picture.warnings = about(input.name(), std::move(file.picture.warnings));
  return file;
}

bool was_made_by(const Path& path, std::string_view command) {
  return file_status(path).value_or(FileStatus{}).is_regular &&
         is_signed_png(
             in_context(path.string(), [&] { return read_file_part(path, 0, kPngSignedWithin); }),
             command);
}

}  // namespace palkiln
