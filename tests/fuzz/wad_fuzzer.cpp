// A WAD's directory, its markers and its lists of textures.

#include "fuzz.h"
#include "palkiln/formats/engines/doom_sprites.h"
#include "palkiln/formats/engines/doom_textures.h"
#include "palkiln/formats/engines/wad_pictures.h"

void palkiln::fuzz(ByteView bytes) {
  const WadReader wad(bytes);
  std::vector<std::string> names;
  for (const WadPicture& picture : list_pictures(wad)) names.push_back(picture.entry.name);
  check_sprite_lumps(names, {});
  extend_textures(wad, std::vector<WallPatch>{{"WALL", {64, 64}}});
}
