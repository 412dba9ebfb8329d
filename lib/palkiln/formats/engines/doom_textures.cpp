// Little-endian:
//   PNAMES     i32 count, then names of 8 bytes
//   TEXTURE1   i32 count, an i32 offset for each, then the definitions
// A definition is a name of 8 bytes, i32 0, i16 width, i16 height, i32 0, i16 patch count, and for
// each patch i16 x, y, index in PNAMES and two spare.

#include "palkiln/formats/engines/doom_textures.h"

#include <algorithm>

#include "palkiln/base/byte_reader.h"
#include "palkiln/base/byte_writer.h"
#include "palkiln/base/limits.h"
#include "palkiln/base/text.h"
#include "palkiln/formats/text_file.h"

namespace palkiln {
namespace {

constexpr std::size_t kNameBytes = 8;

WallTexture read_texture(ByteReader& in, std::span<const std::string> patch_names) {
  WallTexture texture{to_upper(in.padded_name(kNameBytes, "texture name"))};
  texture.spare[0] = in.u32le("texture");
  texture.size = {in.i16le("width"), in.i16le("height")};
  texture.spare[1] = in.u32le("texture");
  for (int count = in.u16le("patch count"); count > 0; --count) {
    const Point corner{in.i16le("patch"), in.i16le("patch")};
    const std::size_t index = in.u16le("patch");
    if (index >= patch_names.size())
      throw Error("the texture {} has patch number {}, and PNAMES lists {}", excerpt(texture.name),
                  index, patch_names.size());
    texture.patches.push_back({patch_names[index], corner, in.u32le("patch")});
  }
  return texture;
}

}  // namespace

std::vector<std::string> decode_patch_names(ByteView bytes) {
  ByteReader in(bytes);
  std::vector<std::string> names;
  for (std::uint32_t count = in.u32le("patch count"); count > 0; --count)
    names.push_back(to_upper(in.padded_name(kNameBytes, "patch name")));
  return names;
}

Bytes encode_patch_names(std::span<const std::string> names) {
  if (!std::in_range<std::int16_t>(names.size()))
    throw Error("there would be {} patches; the limit is 32767", names.size());
  ByteWriter out;
  out.u32le(names.size());
  for (const std::string& name : names) out.padded_name(name, kNameBytes);
  return out.finish();
}

std::vector<WallTexture> decode_textures(ByteView bytes, std::span<const std::string> patch_names) {
  ByteReader offsets(bytes), in(bytes);
  std::vector<WallTexture> textures;
  std::size_t patch_count = 0;  // Many offsets may lead to one long texture.
  for (std::uint32_t count = offsets.u32le("texture count"); count > 0; --count) {
    in.seek(offsets.u32le("texture offset"), "texture");
    patch_count += textures.emplace_back(read_texture(in, patch_names)).patches.size();
    if (patch_count > 1 << 20)
      throw Error("its textures have more than the limit of {} patches in all", 1 << 20);
  }
  return textures;
}

Bytes encode_textures(std::span<const WallTexture> textures,
                      std::vector<std::string>& patch_names) {
  ByteWriter out, definitions;
  out.u32le(textures.size());
  for (const WallTexture& texture : textures) {
    out.u32le(4 + 4 * textures.size() + definitions.size());
    definitions.padded_name(texture.name, kNameBytes);
    definitions.u32le(texture.spare[0]);
    for (const int side : {texture.size.width, texture.size.height}) definitions.u16le(side);
    definitions.u32le(texture.spare[1]);
    definitions.u16le(texture.patches.size());
    for (const PlacedPatch& patch : texture.patches) {
      const auto index =
          static_cast<int>(std::ranges::find(patch_names, patch.name) - patch_names.begin());
      if (index == std::ssize(patch_names)) patch_names.push_back(patch.name);
      for (const int value : {patch.corner.x, patch.corner.y, index}) definitions.u16le(value);
      definitions.u32le(patch.spare);
    }
  }
  out.bytes(definitions.view());
  return out.finish();
}

bool is_texture_text(ByteView bytes) { return bytes.size() < 4 || bytes[2] != 0 || bytes[3] != 0; }

std::vector<WallTexture> decode_texture_text(ByteView bytes) {
  std::vector<WallTexture> textures;
  for (const TextLine& line : lines_of(decode_text(bytes))) {
    std::string_view text = std::string_view(line.text).substr(0, line.text.find(';'));
    if (text.empty() || text.starts_with('#') || text.starts_with("//")) continue;
    const bool is_patch = text.starts_with('*');
    std::vector<std::string_view> words = split(text.substr(is_patch ? 1 : 0), " ");
    if (is_patch && words.size() == 1) words.resize(3, "0");
    const auto fits = [&](std::string_view word) {
      return to_int(word) >= (is_patch ? -kMaxSide : 1) && to_int(word) <= kMaxSide;
    };
    if (words.size() != 3 || words[0].size() > kNameBytes || excerpt(words[0]) != words[0] ||
        !fits(words[1]) || !fits(words[2]) || (is_patch && textures.empty())) {
      throw Error(
          "line {}: found \"{}\"; expected a texture as NAME WIDTH HEIGHT, or after one a patch as "
          "* NAME X Y, with names of up to 8 characters",
          line.number, excerpt(line.text));
    }
    const int x = to_int(words[1]).value_or(0), y = to_int(words[2]).value_or(0);
    if (is_patch) textures.back().patches.push_back({to_upper(words[0]), {x, y}});
    if (!is_patch) textures.push_back({to_upper(words[0]), {x, y}});
  }
  return textures;
}

}  // namespace palkiln
