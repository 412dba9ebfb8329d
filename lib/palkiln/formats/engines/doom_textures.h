#pragma once

#include <array>
#include <span>
#include <string>
#include <vector>

#include "palkiln/formats/engines/wad.h"
#include "palkiln/values.h"

namespace palkiln {

/// A patch's position in a texture.
struct PlacedPatch {
  std::string name;
  Point corner;
  std::uint32_t spare = 0;

  bool operator==(const PlacedPatch&) const = default;
};

/// A wall texture: patches on a canvas.
struct WallTexture {
  std::string name;
  Size size;
  std::vector<PlacedPatch> patches;
  std::array<std::uint32_t, 2> spare{};  ///< Source ports keep flags there.

  bool operator==(const WallTexture&) const = default;
};

/// Reads PNAMES.
std::vector<std::string> decode_patch_names(ByteView bytes);

Bytes encode_patch_names(std::span<const std::string> names);

/// Reads TEXTURE1 or TEXTURE2.
std::vector<WallTexture> decode_textures(ByteView bytes, std::span<const std::string> patch_names);

/// Writes TEXTURE1 or TEXTURE2, and adds any new patch's name to `patch_names`.
Bytes encode_textures(std::span<const WallTexture> textures, std::vector<std::string>& patch_names);

/// True of a texture list in text form, and false of the binary lump, whose third and fourth bytes
/// are the zero high bytes of its count.
bool is_texture_text(ByteView bytes);

/// Reads DeuTex's text form: "NAME WIDTH HEIGHT" for a texture, and "* PATCH X Y" for each of its
/// patches. Errors give the line.
std::vector<WallTexture> decode_texture_text(ByteView bytes);

}  // namespace palkiln
