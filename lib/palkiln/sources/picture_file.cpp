#include "palkiln/sources/picture_file.h"

#include "palkiln/base/context.h"
#include "palkiln/formats/picture_formats.h"
#include "palkiln/platform/file_source.h"

namespace palkiln {
namespace {

constexpr std::size_t kLargeFile = std::size_t{64} << 20;
constexpr std::size_t kStartOfFile = 4096;

DecodeOptions with_input(DecodeOptions options, const Input& input) {
  options.path = input.member ? input.path / input.member->relative : input.path;
  if (input.member) options.format = input.member->format;
  if (input.member && input.member->size) options.size = input.member->size;
  if (!input.format.empty()) options.format = input.format;
  if (input.size) options.size = input.size;
  return options;
}

Bytes read_input(const Input& input, const ReadOptions& options) {
  return input.member ? input.member->read() : read_picture_bytes(input.path, options);
}

}  // namespace

PictureFile load_picture(const Input& input, DecodeOptions options, const Growth& growth) {
  PictureFile file;
  options = with_input(std::move(options), input);
  options.on_size = [&, check = options.on_size](Size size) {
    if (check) check(size);
    file.memory.reset();
    file.memory = claim_memory(growth ? growth(size) : size);
  };
  in_context(input.name(), [&] {
    const auto read = [&] { return read_input(input, options); };
    if (input.part) {
      file.picture = load_part(*input.part, read, options);
      return;
    }
    file.bytes = read();
    file.picture = decode_picture(file.bytes, options);
  });
  if (!std::holds_alternative<RowStream>(file.picture.content)) file.bytes = Bytes();
  file.picture.warnings = about(input.name(), std::move(file.picture.warnings));
  return file;
}

Picture load_glow_mask(const Path& path, const Input& input) {
  if (!input.part || !input.part->failure.empty()) return load_picture({path}, as_stored()).picture;
  return in_context(path.generic_string(), [&] {
    return load_mask_part(
        *input.part, [&] { return read_picture_bytes(path, {}); }, as_stored({}, path));
  });
}

std::vector<Part> parts_of(const Input& input, const ReadOptions& options,
                           const Cutting& cutting) try {
  if (is_standard_stream(input.path))
    throw Error("standard input has no name to give its frames or cells; save it as a file");
  return list_parts(read_input(input, options), with_input({options}, input), cutting);
} catch (const Error& error) {
  return {{.failure = error.message()}};
} catch (const std::bad_alloc&) {
  return {{.failure = "there is not enough memory for it"}};
}

Bytes read_picture_bytes(const Path& path, const ReadOptions& options) {
  return present_files().read(path, [&](std::size_t size) {
    if (size <= kLargeFile || !file_status(path).value_or(FileStatus{}).is_regular) return;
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

}  // namespace palkiln
