#include "palkiln/sources/archives.h"

#include <memory>

#include "palkiln/base/file_names.h"
#include "palkiln/base/json.h"
#include "palkiln/base/limits.h"
#include "palkiln/base/lists.h"
#include "palkiln/base/text.h"
#include "palkiln/formats/engines/art.h"
#include "palkiln/formats/engines/doom_picture.h"
#include "palkiln/formats/engines/quake_names.h"
#include "palkiln/formats/engines/wad_data.h"
#include "palkiln/formats/palettes/codecs.h"
#include "palkiln/formats/picture_formats.h"
#include "palkiln/formats/zip.h"
#include "palkiln/image/image.h"
#include "palkiln/platform/files.h"
#include "palkiln/sources/palette_source.h"

namespace palkiln {
namespace {

std::vector<Rgba8> own_colors(const std::function<PaletteFile()>& read) try {
  return colors_of({read().colors});
} catch (const Error&) {
  return {};  // Most archives have no palette.
}

// Heretic shows the picture that ends its second episode in a palette of its own.
std::vector<Rgba8> colors_of_finale(const WadReader& wad) {
  const WadReader::Entry* entry = wad.find(kFinalePalette);
  if (entry == nullptr) return {};
  return own_colors([&] { return decode_playpal(wad.read(*entry), {}); });
}

Archive members_of_wad(const std::shared_ptr<const WadReader>& wad) {
  const std::vector<Rgba8> colors = own_colors([&] { return palette_of_wad(*wad, {}); }),
                           finale = colors_of_finale(*wad);
  Archive archive;
  const std::vector<WadPicture> pictures = list_pictures(*wad);
  for (const WadPicture& picture : pictures) {
    const std::string& name = picture.entry.name;
    archive.members.push_back(
        {name,
         picture.folder + '/' +
             (wad->is_quake() ? stem_for_quake_lump(name) : stem_for_lump(name)) + ".lmp",
         picture.format, [wad, entry = picture.entry] { return wad->read(entry); }, picture.size,
         name == kFinalePicture && !finale.empty() ? finale : colors});
  }
  for (const WadData& data : list_data(*wad, pictures))
    archive.others.push_back({.name = data.entries[0].name,
                              .relative = data.path,
                              .read = [wad, data] { return read_data(*wad, data); },
                              .is_copied = true});
  return archive;
}

Archive members_of_inner_wad(Bytes bytes) {
  struct Held {
    explicit Held(Bytes own) : bytes(std::move(own)), wad(ByteView(bytes)) {}
    Bytes bytes;
    WadReader wad;
  };
  const auto held = std::make_shared<const Held>(std::move(bytes));
  return members_of_wad({held, &held->wad});
}

// Source ports take whatever is in these folders of a PK3 for a picture, whatever it is called.
Archive members_of_zip(const Path& path) {
  const auto zip = std::make_shared<const Bytes>(read_file(path));
  const std::vector<Rgba8> colors = own_colors([&] { return decode_pk3_palette(*zip, {}); });
  Archive archive;
  for (const ZipEntry& entry : list_zip(*zip)) {
    std::vector<std::string> parts;
    const std::string name = as_valid_utf8(entry.name);
    for (const std::string_view part : split(name, "/")) parts.push_back(escape_file_name(part));
    if (parts.empty() || parts.back().starts_with('.') || parts[0] == "__MACOSX") continue;
    if (name.ends_with('/')) continue;
    const std::string folder = parts.size() > 1 ? to_lower(parts[0]) : "";
    if (folder.empty() && extension_of(parts.back()) == ".wad") {
      Archive inner = members_of_inner_wad(read_zip_entry(*zip, entry));
      for (Member& member : inner.members) {
        if (member.colors.empty()) member.colors = colors;
        archive.members.push_back(std::move(member));
      }
      append(archive.others, std::move(inner.others));
      continue;
    }
    Member member{entry.name, join(parts, "/"),
                  "",         [zip, entry] { return read_zip_entry(*zip, entry); },
                  {},         colors};
    const bool is_lump = has_lump_extension(parts.back());
    const bool is_picture =
        is_lump ? is_picture_folder(folder) : has_picture_extension(parts.back());
    member.is_copied = !is_picture || has_word(kPathFolders, folder);
    if (!is_picture) {
      archive.others.push_back(std::move(member));
      continue;
    }
    const std::string lump = to_upper(Path(parts.back()).stem().string());
    member.size = size_of_raw_screen(lump, entry.size);
    if (is_lump && (folder == "flats" || member.size)) {
      try {
        member.format = format_of_lump(read_zip_entry(*zip, entry, kMaxSmallFileBytes), "flats");
      } catch (const Error& error) {  // Only this member fails, when it is read.
        member.read = [error]() -> Bytes { throw Error(error); };
      }
    }
    archive.members.push_back(std::move(member));
  }
  return archive;
}

Archive members_of_art(const Path& path) {
  const auto art = std::make_shared<const Bytes>(read_file(path));
  std::vector<Member> members;
  for (const ArtTile& tile : list_tiles(*art))
    members.push_back(
        {fmt::format("tile {}", tile.number), stem_for_tile(tile) + ".art", "", [art, tile] {
           return encode_tiles({&tile, 1});
         }});
  return {std::move(members)};
}

}  // namespace

WadReader open_wad(const Path& path) {
  return WadReader([path](std::uint64_t offset, std::size_t count) {
    return read_file_part(path, offset, count);
  });
}

bool is_archive_name(const Path& path) {
  return has_word(".wad .pk3 .zip .art", extension_of(path));
}

Archive list_members(const Path& archive) {
  const Bytes start = read_file_part(archive, 0, 4);
  Archive listed = is_zip(start) ? members_of_zip(archive)
                   : extension_of(archive) == ".art"
                       ? members_of_art(archive)
                       : members_of_wad(std::make_shared<const WadReader>(open_wad(archive)));
  listed.is_mod = has_signature(start, "PWAD") || extension_of(archive) == ".pk3";
  return listed;
}

Path archive_with_palette(std::span<const Path> inputs) {
  for (const Path& input : inputs) {
    if (is_archive_name(input) && !own_colors([&] { return read_palette(input); }).empty())
      return input;
  }
  return {};
}

}  // namespace palkiln
