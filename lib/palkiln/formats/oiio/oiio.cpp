#include "palkiln/formats/oiio/oiio.h"

#include <algorithm>
#include <array>

#include "palkiln/base/limits.h"
#include "palkiln/base/text.h"
#include "palkiln/formats/pictures/metadata.h"
#include "palkiln/formats/pictures/psd.h"
#include "palkiln/values.h"

namespace palkiln {
namespace {

using namespace std::string_view_literals;

struct ForeignFormat {
  std::string_view name;
  std::string_view extensions;
  std::string_view signature;  // Empty where there is none to rely on.
  std::size_t signature_offset = 0;
};

constexpr auto kForeignFormats = std::to_array<ForeignFormat>({
    {"png", "", "\x89PNG"},  // Only so that tests can check our own reader against OpenImageIO.
    {"openexr", ".exr", "\x76\x2f\x31\x01"},
    {"tiff", ".tif .tiff", "II*\0"sv},
    {"tiff", "", "MM\0*"sv},
    {"jpeg", ".jpg .jpeg .jpe .jfif", "\xff\xd8\xff"},
    {"webp", ".webp", "WEBP", 8},
    {"psd", ".psd", "8BPS"},
    {"dds", ".dds", "DDS "},
    {"hdr", ".hdr", "#?RADIANCE"},
    {"jpeg2000", ".jp2 .j2k .j2c", "jP  \r\n", 4},
    {"dpx", ".dpx", "SDPX"},
    {"dpx", "", "XPDS"},
    {"pnm", ".ppm .pgm .pbm .pnm .pfm", ""},
    {"sgi", ".sgi .rgb .rgba .bw", ""},
    {"cineon", ".cin", ""},
    {"iff", ".iff", ""},
    {"ico", ".ico", ""},
    {"heif", ".heic .heif .avif", ""},
});

std::string format_with_extension(std::string_view extension) {
  for (const ForeignFormat& format : kForeignFormats) {
    if (has_word(format.extensions, extension)) return std::string(format.name);
  }
  return {};
}

// Refuses the files on which OpenImageIO would go wrong.
void check_oiio_copes(ByteView bytes, const DecodeOptions& options) {
  if (has_signature(bytes, "8BPS") && to_int(options.layer).value_or(0) == 0)
    check_psd_is_merged(bytes);
  if (is_tiff_without_depth(bytes))  // OpenImageIO assumes 8 bits, and returns noise.
    throw Error("it is a 1-bit TIFF that does not state its depth; save it as PNG");
}

OiioReader (*find_reader)() = nullptr;

}  // namespace

void set_oiio_finder(OiioReader (*find)()) { find_reader = find; }

std::string oiio_format_of(ByteView bytes, const Path& path) {
  for (const ForeignFormat& format : kForeignFormats) {
    if (!format.signature.empty() &&
        has_signature(bytes, format.signature, format.signature_offset)) {
      return std::string(format.name);
    }
  }
  return format_with_extension(extension_of(path));
}

bool is_oiio_extension(std::string_view extension) {
  return !format_with_extension(extension).empty();
}

Picture decode_with_oiio(ByteView bytes, const DecodeOptions& options) {
  check_oiio_copes(bytes, options);
  if (find_reader == nullptr)
    throw Error(
        "this format needs OpenImageIO, and this palkiln was built without it; save the picture as "
        "PNG");
  ModuleResult result;
  find_reader()(oiio_format_of(bytes, options.path), bytes, options, result);
  if (result.lacks_memory) throw Error("there is not enough memory for it; it may be damaged");
  if (!result.error.empty()) throw Error("{}", result.error);
  return std::move(result.picture);
}

}  // namespace palkiln
