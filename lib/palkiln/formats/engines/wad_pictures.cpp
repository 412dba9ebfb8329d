#include "palkiln/formats/engines/wad_pictures.h"

#include <algorithm>
#include <map>

#include "palkiln/base/file_names.h"
#include "palkiln/base/limits.h"
#include "palkiln/base/text.h"
#include "palkiln/formats/engines/doom_picture.h"
#include "palkiln/formats/engines/quake_picture.h"
#include "palkiln/formats/png/png_chunks.h"

namespace palkiln {
namespace {

// Doom knows a lump's kind only by the markers around it: S_START or SS_START, then S_END.
std::optional<std::string> folder_after(std::string_view name) {
  if (!name.ends_with("_START") && !name.ends_with("_END")) return std::nullopt;
  for (const LumpSection& section : kLumpSections) {
    const std::string once(section.marker);
    for (const std::string& marker : {once, once.size() == 1 ? once + once : once}) {
      if (name == marker + "_START") return std::string(section.folder);
      if (name == marker + "_END") return "graphics";
    }
  }
  return std::nullopt;
}

// The everyday formats that source ports take in place of Doom's own.
bool has_picture_signature(ByteView bytes) {
  const bool is_jpeg = has_signature(bytes, "\xff\xd8\xff") && bytes.size() > 3 && bytes[3] >= 0xdb;
  return is_png(bytes) || is_jpeg || has_signature(bytes, "DDS |") ||
         (has_signature(bytes, "RIFF") && has_signature(bytes, "WEBP", 8));
}

// Bare indices are read as flats, which have no holes.
std::vector<WadPicture> list_doom_pictures(const WadReader& wad) {
  std::vector<WadPicture> pictures;
  const std::vector<std::string> folders = folders_of_lumps(wad);
  for (std::size_t i = 0; i < folders.size(); ++i) {
    const WadReader::Entry& entry = wad.entries()[i];
    if (entry.size == 0 || entry.size > kMaxSmallFileBytes || !is_picture_folder(folders[i]))
      continue;
    const Bytes bytes = wad.read(entry);

    if (folders[i] != "graphics" || has_picture_signature(bytes) || is_doom_patch(bytes)) {
      pictures.push_back({entry, folders[i], format_of_lump(bytes, folders[i])});
    } else if (const std::optional<Size> screen = size_of_raw_screen(entry.name, entry.size)) {
      pictures.push_back({entry, folders[i], "doom-flat", screen});
    }
  }
  return pictures;
}

std::vector<WadPicture> list_quake_pictures(const WadReader& wad) {
  std::vector<WadPicture> pictures;
  for (const WadReader::Entry& entry : wad.entries()) {
    if (entry.name == kQuakeFont && entry.size == kQuakeFontSize.area()) {
      pictures.push_back({entry, "graphics", "doom-flat", kQuakeFontSize});
    } else if (entry.type == LumpType::kMiptex) {
      pictures.push_back({entry, "textures", "miptex"});
    } else if (entry.type == LumpType::kPicture) {
      pictures.push_back({entry, "graphics", "qpic"});
    }
  }
  return pictures;
}

}  // namespace

std::vector<std::string> folders_of_lumps(const WadReader& wad) {
  std::vector<std::string> folders;
  for (const WadReader::Entry& entry : wad.entries())
    folders.push_back(
        folder_after(entry.name).value_or(folders.empty() ? "graphics" : folders.back()));
  return folders;
}

std::string format_of_lump(ByteView bytes, std::string_view folder) {
  if (has_picture_signature(bytes)) return {};
  const bool is_flat = folder == "flats" && (fits_doom_flat(bytes) || !is_doom_patch(bytes));
  return is_flat ? "doom-flat" : "doom-patch";
}

bool is_section_marker(std::string_view name) { return folder_after(name).has_value(); }

bool is_picture_folder(std::string_view folder) {
  return folder == "graphics" || std::ranges::any_of(kLumpSections, [&](const LumpSection& own) {
           return own.folder == folder && own.holds_pictures;
         });
}

bool has_lump_extension(const Path& path) {
  const std::string extension = extension_of(path);
  return extension.empty() || has_word(".lmp .raw .flat", extension);
}

std::vector<WadPicture> list_pictures(const WadReader& wad) {
  std::vector<WadPicture> pictures =
      wad.is_quake() ? list_quake_pictures(wad) : list_doom_pictures(wad);
  std::map<std::string, int> remaining;
  for (const WadPicture& picture : pictures) ++remaining[picture.folder + picture.entry.name];
  std::erase_if(pictures, [&](const WadPicture& picture) {
    return --remaining[picture.folder + picture.entry.name] > 0;
  });
  return pictures;
}

std::string stem_for_lump(std::string_view name) {
  std::string stem;
  // Escape the name as a whole, or Windows' device names, such as CON, would be missed.
  const std::string escaped = escape_file_name(name, "^#. ");
  for (std::string_view rest = escaped; !rest.empty();) {
    const char stand_in = rest.starts_with("%5C") ? '^' : rest.starts_with("%2A") ? '#' : '\0';
    stem += stand_in != 0           ? std::string(1, stand_in)
            : (rest[0] & 0x80) != 0 ? fmt::format("%{:02X}", rest[0] & 0xff)
                                    : std::string(1, rest[0]);
    rest.remove_prefix(stand_in != 0 ? 3 : 1);
  }
  return stem.empty() ? "_" : stem;
}

std::string lump_for_stem(std::string_view stem) {
  std::string name(stem);
  std::ranges::replace(name, '^', '\\');
  std::ranges::replace(name, '#', '*');
  return unescape_file_name(name);
}

}  // namespace palkiln
