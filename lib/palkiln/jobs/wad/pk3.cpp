// A mod as a zip. GZDoom tells a lump's kind by its folder. Woof reads no patches/, maps/ or
// sounds/, but both ports read a WAD at the top of the zip, so lumps.wad there holds what Woof
// would miss.

#include <map>

#include "palkiln/base/byte_reader.h"
#include "palkiln/base/lists.h"
#include "palkiln/base/path.h"
#include "palkiln/base/text.h"
#include "palkiln/formats/engines/wad_pictures.h"
#include "palkiln/formats/zip.h"
#include "palkiln/jobs/wad/doom_mod.h"

namespace palkiln {
namespace {

// "sounds/" or "music/", or nothing for a lump that is neither.
std::string audio_folder(const DoomMod& mod, const Lump& lump) {
  const std::string own = to_lower(Path(lump.source).parent_path().filename().string());
  if (has_word("sounds music", own)) return own + '/';
  const auto starts_with = [&](std::string_view signatures) {
    return std::ranges::any_of(split(signatures, "|"), [&](std::string_view one) {
      return has_signature(lump.bytes, one);
    });
  };
  if (starts_with("MUS\x1a|MThd|IMPM|Extended Module") || has_signature(lump.bytes, "SCRM", 44) ||
      has_signature(lump.bytes, "M.K.", 1080) || lump.name.starts_with("D_") ||
      lump.name.starts_with("MUS_"))
    return "music/";
  // Doom's own sounds are format 3, with the count of their samples at byte 4.
  if (lump.bytes.size() > 8 && lump.bytes[0] == 3 && lump.bytes[1] == 0 &&
      ByteReader(ByteView(lump.bytes).subspan(4)).u32le("count") == lump.bytes.size() - 8)
    return "sounds/";
  if (!starts_with("RIFF|OggS|fLaC|ID3|\xff\xfb|\xff\xf3|FORM|Creative Voice")) return {};

  // A recording is music if the list of maps names it.
  for (const char* list : {"MAPINFO", "ZMAPINFO", "UMAPINFO", "MUSINFO"}) {
    const Lump* script = mod.find(list);
    if (script != nullptr &&
        std::ranges::count(split(to_upper(as_text(script->bytes)), " \t\r\n\"=,"), lump.name) != 0)
      return "music/";
  }
  return "sounds/";
}

}  // namespace

Bytes encode_pk3(const DoomMod& mod) {
  DoomMod inner{.game = mod.game,
                .palette = mod.palette,
                .product = mod.product,
                .patches = mod.patches,
                .maps = mod.maps};
  std::map<std::string, std::vector<ZipFile>> folders;
  for (const Lump& lump : mod.plain) {
    const std::string folder = audio_folder(mod, lump);
    const bool is_list = has_word("TEXTURE1 TEXTURE2 PNAMES", lump.name);
    if (is_list || (folder == "sounds/" && lump.name.starts_with("DS")))
      inner.plain.push_back(lump);
    if (is_list) continue;

    // Scripts name each other with their extensions, but Woof passes over .txt and .deh files.
    std::string extension = extension_of(lump.source);
    if (extension.empty() || has_word("DEHACKED UMAPINFO MUSINFO", lump.name)) extension = ".lmp";
    folders[folder].push_back({folder + stem_for_lump(lump.name) + extension, lump.bytes});
  }
  if (const std::vector<Lump> lumps = wad_lumps(inner); !lumps.empty())
    folders[""].push_back({"lumps.wad", encode_pwad(lumps)});
  const auto add = [&](const std::string& folder, const std::vector<Lump>& lumps) {
    for (const Lump& lump : lumps)
      folders[folder].push_back({folder + stem_for_lump(lump.name) + ".lmp", lump.bytes});
  };
  add("graphics/", mod.graphics);
  add("sprites/", mod.sprites);
  add("flats/", mod.flats);
  add("colormaps/", mod.colormaps);
  for (const auto& [folder, lumps] : mod.port_sections) {
    for (const Lump& lump : lumps) {
      const std::string extension = extension_of(lump.source);
      const bool has_path = folder.empty() || is_picture_folder(folder);
      const std::string path =
          has_path ? lump.name
                   : fmt::format("{}/{}{}", folder, stem_for_lump(lump.name), extension);
      folders[path.substr(0, path.find('/') + 1)].push_back({path, lump.bytes});
    }
  }

  // Woof looks for a folder's own entry, and takes the files that follow it.
  std::vector<ZipFile> files;
  for (auto& [folder, members] : folders) {
    if (!folder.empty()) files.push_back({folder});
    append(files, std::move(members));
  }
  return encode_zip(files);
}

}  // namespace palkiln
