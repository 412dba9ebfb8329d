// What a Doom mod holds besides its pictures.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "palkiln/formats/engines/wad_pictures.h"

namespace palkiln {

/// The lumps that a map may have after its marker, in the order that engines need.
inline constexpr std::string_view kMapOrder =
    "TEXTMAP THINGS LINEDEFS SIDEDEFS VERTEXES SEGS SSECTORS NODES SECTORS ZNODES REJECT BLOCKMAP "
    "BEHAVIOR SCRIPTS ENDMAP";

/// The folders in which GZDoom mods keep what is found by its path.
inline constexpr std::string_view kPathFolders =
    "actors brightmaps decorate filter fonts materials models shaders zscript";

/// A lump, or all those of a map, as a file in a mod's folder.
struct WadData {
  std::string path;
  std::vector<WadReader::Entry> entries;
};

/// Whatever is in `wad` besides its `pictures` and its markers. Of two with one path, only the
/// later is listed.
std::vector<WadData> list_data(const WadReader& wad, std::span<const WadPicture> pictures);

/// The bytes of that file: a lump's own, or for a map those of a WAD.
Bytes read_data(const WadReader& wad, const WadData& data);

}  // namespace palkiln
