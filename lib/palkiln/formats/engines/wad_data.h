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

/// The folders in which GZDoom mods keep the files that are found by their paths, and not by lump
/// names.
inline constexpr std::string_view kPathFolders =
    "actors brightmaps decorate filter fonts materials models shaders zscript";

/// One file of an unpacked mod: a single lump, or all the lumps of a map.
struct WadData {
  std::string path;
  std::vector<WadReader::Entry> entries;
};

/// Whatever is in `wad` besides its `pictures` and its markers. If two lumps would get the same
/// path, only the later is listed.
std::vector<WadData> list_data(const WadReader& wad, std::span<const WadPicture> pictures);

/// The contents of the file for `data`: the lump's bytes, or for a map a WAD of its lumps.
Bytes read_data(const WadReader& wad, const WadData& data);

}  // namespace palkiln
