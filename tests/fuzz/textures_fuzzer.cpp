// Doom's lists of textures, as a lump and as text.

#include "fuzz.h"
#include "palkiln/formats/engines/doom_textures.h"

void palkiln::fuzz(ByteView bytes) {
  std::vector<std::string> names = {"A", "B"};
  encode_textures(
      is_texture_text(bytes) ? decode_texture_text(bytes) : decode_textures(bytes, names), names);
}
