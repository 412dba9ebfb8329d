// Little-endian:
//   PNAMES     i32 count, then names of 8 bytes
//   TEXTURE1   i32 count, an i32 offset for each, then the definitions
// A definition is a name of 8 bytes, i32 0, i16 width, i16 height, i32 0, i16 patch count, and for
// each patch i16 x, y, index in PNAMES and two spare.

#include "palkiln/formats/engines/doom_textures.h"

#include <algorithm>

#include "palkiln/base/byte_reader.h"
#include "palkiln/base/byte_writer.h"
#include "palkiln/base/context.h"
#include "palkiln/base/limits.h"
#include "palkiln/base/text.h"

namespace palkiln {
namespace {

constexpr std::size_t kNameBytes = 8;

Bytes read_lump(const WadReader& wad, std::string_view name) {
  const WadReader::Entry* entry = wad.find(name);
  if (entry == nullptr) throw Error("it has no {} lump to extend; is it the game's own WAD?", name);
  return wad.read(*entry);
}

std::vector<std::string> read_patch_names(ByteView bytes) {
  ByteReader in(bytes);
  std::vector<std::string> names;
  for (std::uint32_t count = in.u32le("patch count"); count > 0; --count)
    names.push_back(to_upper(in.padded_name(kNameBytes, "patch name")));
  return names;
}

std::vector<Lump> read_definitions(ByteView bytes) {
  ByteReader offsets(bytes);
  std::vector<Lump> definitions;
  std::size_t total = 0;
  for (std::uint32_t count = offsets.u32le("texture count"); count > 0; --count) {
    ByteReader in(bytes);
    in.seek(offsets.u32le("texture offset"), "texture");
    ByteReader fields = in;
    const std::string name = to_upper(fields.padded_name(kNameBytes, "texture name"));
    fields.take(12, "texture");
    definitions.push_back(
        {name, to_bytes(in.take(22 + 10 * fields.u16le("patch count"), "texture"))});
    total += definitions.back().bytes.size();
    if (total > kMaxSmallFileBytes)
      throw Error("its textures take more than the limit of {} MiB", kMaxSmallFileBytes >> 20);
  }
  return definitions;
}

Bytes define(const WallPatch& patch, std::size_t index) {
  if (!std::in_range<std::int16_t>(index))
    throw Error("there would be {} patches; the limit is 32768", index + 1);
  ByteWriter out;
  out.padded_name(patch.name, kNameBytes);
  for (const int value :
       {0, 0, patch.size.width, patch.size.height, 0, 0, 1, 0, 0, static_cast<int>(index), 0, 0})
    out.u16le(value);
  return out.finish();
}

}  // namespace

std::vector<Lump> extend_textures(const WadReader& game, std::span<const WallPatch> patches) {
  std::vector<std::string> names =
      in_context("PNAMES", [&] { return read_patch_names(read_lump(game, "PNAMES")); });
  std::vector<Lump> textures =
      in_context("TEXTURE1", [&] { return read_definitions(read_lump(game, "TEXTURE1")); });
  const std::size_t old_count = names.size();
  for (const WallPatch& patch : patches) {
    if (std::ranges::count(names, patch.name) != 0) continue;
    const auto same_name = std::ranges::find(textures, patch.name, &Lump::name);
    (same_name != textures.end() ? *same_name : textures.emplace_back()) = {
        patch.name, define(patch, names.size())};
    names.push_back(patch.name);
  }
  if (names.size() == old_count) return {};

  ByteWriter pnames, list, definitions;
  pnames.u32le(names.size());
  for (const std::string& name : names) pnames.padded_name(name, kNameBytes);
  list.u32le(textures.size());
  for (const Lump& texture : textures) {
    list.u32le(4 + 4 * textures.size() + definitions.size());
    definitions.bytes(texture.bytes);
  }
  list.bytes(definitions.view());
  return {{"TEXTURE1", list.finish()}, {"PNAMES", pnames.finish()}};
}

}  // namespace palkiln
