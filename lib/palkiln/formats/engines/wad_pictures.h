#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "palkiln/base/path.h"
#include "palkiln/formats/engines/wad.h"
#include "palkiln/values.h"

namespace palkiln {

/// A part of a Doom WAD that lies between the markers NAME_START and NAME_END, and the folder that
/// stands for it in a mod and in a PK3.
struct LumpSection {
  std::string_view folder;
  std::string_view marker;
  bool holds_pictures = false;
};

inline constexpr auto kLumpSections = std::to_array<LumpSection>({{"sprites", "S", true},
                                                                  {"flats", "F", true},
                                                                  {"patches", "P", true},
                                                                  {"textures", "TX", true},
                                                                  {"hires", "HI", true},
                                                                  {"colormaps", "C"},
                                                                  {"acs", "A"},
                                                                  {"voices", "V"},
                                                                  {"voxels", "VX"}});

/// True if source ports take every file in this folder of a PK3 for a picture.
bool is_picture_folder(std::string_view folder);

/// True of the name of a file that holds a lump's bytes as they are.
bool has_lump_extension(const Path& path);

/// A lump that holds a picture.
struct WadPicture {
  WadReader::Entry entry;
  std::string folder;        ///< The folder of the lump's section, or "graphics".
  std::string format;        ///< The picture format's name; empty if the bytes tell.
  std::optional<Size> size;  ///< Set only for a lump of bare indices.
};

/// The folder that each lump of a Doom WAD belongs in, by the markers around it: "graphics" for a
/// lump outside all markers.
std::vector<std::string> folders_of_lumps(const WadReader& wad);

/// True if `name` opens or closes a section.
bool is_section_marker(std::string_view name);

/// The picture format of a Doom lump, by its bytes and the folder that it belongs in. Empty for a
/// lump that has a signature, as a PNG or a JPEG has.
std::string format_of_lump(ByteView bytes, std::string_view folder);

/// In the WAD's order. Of two lumps with one name and folder, only the later is listed.
std::vector<WadPicture> list_pictures(const WadReader& wad);

/// A file's stem for a lump's name, and back. "^" stands for "\", and "#" for "*"; whatever
/// else a file's name cannot hold is escaped.
std::string stem_for_lump(std::string_view name);
std::string lump_for_stem(std::string_view stem);

}  // namespace palkiln
