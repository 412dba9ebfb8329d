#include "palkiln/sources/picture_file.h"

#include "palkiln/base/context.h"
#include "palkiln/formats/picture_formats.h"
#include "palkiln/formats/png/png.h"
#include "palkiln/platform/files.h"

namespace palkiln {
namespace {

constexpr std::size_t kLargeFile = std::size_t{64} << 20;
constexpr std::size_t kStartOfFile = 4096;
constexpr std::size_t kLargestOutput = std::size_t{1} << 30;

}  // namespace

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
                     : read_picture_bytes(input.path, options);
    file.picture = decode_picture(file.bytes, options);
  });
  if (!std::holds_alternative<RowStream>(file.picture.content)) file.bytes = Bytes();
  file.picture.warnings = about(input.name(), std::move(file.picture.warnings));
  return file;
}

Bytes read_picture_bytes(const Path& path, const ReadOptions& options) {
  return read_file_checked(path, kLargeFile, [&] {
    const Bytes start = read_file_part(path, 0, kStartOfFile);
    // Engines' lumps have no signature, and are known by their whole length.
    const auto may_be_lump = [&](const PictureFormat& format) {
      return format.engine && has_word(format.extensions, extension_of(path));
    };
    if (std::ranges::none_of(picture_formats(), may_be_lump) &&
        recognize_picture(start, {options, 0, path}).empty())
      decode_picture(start, {options, 0, path});  // Throws, and says what the file starts with.
  });
}

std::optional<Maker> maker_of_file(const Path& path) {
  const FileStatus status = file_status(path).value_or(FileStatus{});
  if (!status.is_regular || status.size == 0) return std::nullopt;
  return in_context(path.string(),
                    [&] { return maker_of(read_file_part(path, 0, kLargestOutput)); });
}

bool was_made_by(const Path& path, std::string_view command) {
  return file_status(path).value_or(FileStatus{}).is_regular &&
         is_signed_png(
             in_context(path.string(), [&] { return read_file_part(path, 0, kPngSignedWithin); }),
             command);
}

}  // namespace palkiln
