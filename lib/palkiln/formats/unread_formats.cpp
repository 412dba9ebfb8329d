#include "palkiln/formats/unread_formats.h"

#include <array>

#include "palkiln/base/text.h"

namespace palkiln {
namespace {

struct UnreadFormat {
  std::string_view what;
  std::string_view signature;
  std::string_view extensions;  // Listed only for formats that hold an artist's painting.
  std::string_view remedy = "export it as PNG";
};

constexpr auto kUnreadFormats = std::to_array<UnreadFormat>({
    {"a GIMP file", "gimp xcf", ".xcf", "export it as PNG or OpenRaster"},
    {"a Paint.NET file", "PDN3", ".pdn"},
    {"a Clip Studio file", "CSFCHUNK", ".clip"},
    {"a Paint Shop Pro file", "Paint Shop Pro Image", ".psp .pspimage"},
    {"a GraphicsGale file", "GaleX", ".gal"},
    {"a Pixelorama file", "", ".pxo"},
    {"a Pyxel Edit file", "", ".pyxel"},
    {"a Piskel file", "", ".piskel"},
    {"a Procreate file", "", ".procreate"},
    {"an Affinity file", "", ".afphoto .afdesign"},
    {"an Autodesk Animator file", "", ".flc .fli", "export it as GIF"},
    {"a QOI picture", "qoif", ".qoi", "save it as PNG"},
    {"a JPEG XL picture", "\xff\x0a", ".jxl", "save it as PNG"},
    {"a KTX texture", "\xabKTX ", "", "convert the picture that it was made from"},
    {"a ZDoom font", "FON1", "", "export its letters as PNG, or put it into a mod's lumps/"},
    {"a ZDoom font", "FON2", "", "export its letters as PNG, or put it into a mod's lumps/"},
    {"a ByteMap font", "\xe1\xe6\xd5\x1a", "", "export its letters as PNG"},
    {"a ZDoom IMGZ picture", "IMGZ", ""},
    {"a WAD3 of Half-Life", "WAD3", "", "export its textures as PNG"},
    {"a Quake PAK archive", "PACK", "", "unpack it; its palette is gfx/palette.lmp"},
    {"a Build GRP archive", "KenSilverman", "", "unpack it; its palette is PALETTE.DAT"},
    {"a Blood RFF archive", "RFF\x1a", "", "unpack it; its palette is BLOOD.PAL"},
    {"a 7-Zip archive", "7z\xbc\xaf", "", "unpack it"},
    {"a RAR archive", "Rar!", "", "unpack it"},
    {"a gzip archive", "\x1f\x8b\x08", "", "unpack it"},
    {"a Clip Studio colour set", "SLCC", "", "export it as .aco"},
    {"an Affinity palette", {"\0\xffKA", 4}, "", "export it as .ase"},
    {"a macOS colour list", "bplist00", "", "export it as .ase or .gpl"},
    {"a Photoshop colour book", "8BCB", "", "save its colours as .aco"},
    {"a PDF document", "%PDF-", ""},
    {"an SVG drawing", "<svg", ""},
    {"a Blender file", "BLENDER", "", "render it with the add-on, or with a [[blender]] table"},
    {"a zip archive", "PK\3\4", "", "unpack it, or name it .zip or .pk3"},
});

std::string describe_unread(const UnreadFormat& format) {
  return std::string("it is ")
      .append(format.what)
      .append(", which palkiln does not read; ")
      .append(format.remedy);
}

}  // namespace

std::string why_unread(const Path& path) {
  const std::string extension = extension_of(path);
  for (const UnreadFormat& format : kUnreadFormats) {
    if (has_word(format.extensions, extension)) return describe_unread(format);
  }
  return {};
}

std::string why_unread(ByteView bytes, const Path& path) {
  if (std::string why = why_unread(path); !why.empty()) return why;
  for (const UnreadFormat& format : kUnreadFormats) {
    if (!format.signature.empty() && has_signature(bytes, format.signature))
      return describe_unread(format);
  }
  return {};
}

}  // namespace palkiln
