// A WAD's directory and its markers.

#include "fuzz.h"
#include "palkiln/formats/engines/doom_sprites.h"
#include "palkiln/formats/engines/doom_textures.h"
#include "palkiln/formats/engines/wad_pictures.h"

void palkiln::fuzz(ByteView bytes) {
  const WadReader wad(bytes);
  std::vector<std::string> names;
  for (const WadPicture& picture : list_pictures(wad)) names.push_back(picture.entry.name);
  check_sprite_lumps(names, {});
  find_split_pairs(names, names);
  for (const WadReader::Entry& entry : wad.entries()) decode_patch_names(wad.read(entry));
}
