#include "palkiln/formats/oiio/oiio.h"

#include <algorithm>
#include <array>

#include "palkiln/base/context.h"
#include "palkiln/base/error.h"
#include "palkiln/base/limits.h"
#include "palkiln/base/text.h"
#include "palkiln/formats/oiio/module_interface.h"
#include "palkiln/formats/pictures/metadata.h"
#include "palkiln/formats/pictures/psd.h"
#include "palkiln/platform/module.h"
#include "palkiln/platform/process.h"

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
    {"png", "", "\x89PNG"},  // Only to hold our own reader against.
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
  if (is_tiff_without_depth(bytes))  // It takes those for 8 bits, and returns noise.
    throw Error("it is a 1-bit TIFF that does not state its depth; save it as PNG");
}

#if defined(PALKILN_OIIO_MODULE)

Module load_module() {
  if (const auto chosen = environment_variable("PALKILN_OIIO_MODULE")) return Module(*chosen);
  // From the program, from a shared library, and for a program elsewhere that linked us in. After
  // those the system looks in the run path, which our CMake package sets.
  const std::array<Path, 4> folders = {PALKILN_MODULE_FOLDER_FROM_BIN, "palkiln", "",
                                       PALKILN_MODULE_FOLDER};
  return Module(PALKILN_OIIO_MODULE, folders);
}

auto* find_entry_point() {
  const Module module = load_module();
  auto* const its_version = module.find<decltype(palkiln_oiio_version)>("palkiln_oiio_version");
  auto* const read = module.find<decltype(palkiln_oiio_read)>("palkiln_oiio_read");
  if (its_version == nullptr || read == nullptr || its_version() != module_version()) {
    throw Error("{} is of {}, and this palkiln is {}", module.path().generic_string(),
                its_version == nullptr ? "another version" : its_version(), module_version());
  }
  return read;
}

auto* entry_point() {
  static auto* const kRead = in_context(
      "this format needs our OpenImageIO module; reinstall, or set PALKILN_OIIO_MODULE to its path",
      find_entry_point);
  return kRead;
}

#elif defined(PALKILN_OIIO_LINKED)

auto* entry_point() { return &palkiln_oiio_read; }

#else

decltype(&palkiln_oiio_read) entry_point() {
  throw Error(
      "this format needs OpenImageIO, and this palkiln was built without it; save the picture as "
      "PNG");
}

#endif

}  // namespace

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
  ModuleResult result;
  entry_point()(oiio_format_of(bytes, options.path), bytes, options, result);
  if (result.lacks_memory) throw std::bad_alloc();
  if (!result.error.empty()) throw Error("{}", result.error);
  return std::move(result.picture);
}

}  // namespace palkiln
