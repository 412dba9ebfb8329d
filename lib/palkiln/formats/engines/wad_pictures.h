#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "palkiln/formats/engines/wad.h"
#include "palkiln/values.h"

namespace palkiln {

/// A lump that holds a picture.
struct WadPicture {
  WadReader::Entry entry;
  std::string folder;        ///< sprites, flats, patches, textures or graphics.
  std::string format;        ///< The picture format's name.
  std::optional<Size> size;  ///< Set only for a lump of bare indices.
};

/// The folder that each lump of a Doom WAD belongs in, by the markers around it: graphics for any
/// that is between none.
std::vector<std::string> folders_of_lumps(const WadReader& wad);

/// The picture format of a Doom lump, by its bytes and the folder that it belongs in.
std::string format_of_lump(ByteView bytes, std::string_view folder);

/// In the WAD's order. Of two lumps with one name and folder, only the later is listed.
std::vector<WadPicture> list_pictures(const WadReader& wad);

/// A file's stem for a lump's name, and back. "^" stands for "\", and "#" for "*"; whatever
/// else a file's name cannot hold is escaped.
std::string stem_for_lump(std::string_view name);
std::string lump_for_stem(std::string_view stem);

}  // namespace palkiln
