// Little-endian, with rows from the top:
//   qpic     u32 width, u32 height, the indices
//   miptex   a name in 16 bytes, u32 width, u32 height, the u32 offsets of four levels, the levels

#include "palkiln/formats/engines/quake_picture.h"

#include "palkiln/formats/pictures/raw.h"
#include "palkiln/image/holes.h"

namespace palkiln {
namespace {

constexpr std::uint8_t kHole = 255;
constexpr std::size_t kMiptexNameBytes = 16;

Picture with_holes(Texture texture) {
  texture.image().transparent = kHole;
  return {IndexedPicture{.texture = without_key(std::move(texture)), .key = kHole}};
}

}  // namespace

bool is_qpic(ByteView bytes) {
  if (bytes.size() <= 8) return false;
  ByteReader in(bytes);
  const std::uint64_t width = in.u32le("width");
  return width * in.u32le("height") == bytes.size() - 8;
}

Picture decode_qpic(ByteView bytes, const DecodeOptions& options) {
  ByteReader in(bytes);
  const std::uint32_t width = in.u32le("width");
  const std::uint32_t height = in.u32le("height");
  IndexedImage image = read_indices(in, options.admit(width, height));
  in.expect_end();
  return with_holes(Texture(std::move(image)));
}

Bytes encode_qpic(const IndexedImage& image) {
  return encode_raw(Texture(image), {.raw_header = RawHeader::kU32});
}

Picture decode_miptex(ByteView bytes, const DecodeOptions& options) {
  ByteReader header(bytes);
  const bool is_see_through = is_see_through_name(header.padded_name(kMiptexNameBytes, "name"));
  const std::uint32_t width = header.u32le("width");
  const std::uint32_t height = header.u32le("height");
  const Size size = options.admit(width, height);
  Texture texture;
  for (int level = 0; level < kMiptexLevels; ++level) {
    ByteReader in(bytes);
    in.seek(header.u32le("level offset"), "level");
    texture.levels.emplace_back().emplace_back(read_indices(in, level_size(size, level)));
  }
  return is_see_through ? with_holes(std::move(texture))
                        : Picture{IndexedPicture{std::move(texture)}};
}

Bytes encode_miptex(const Texture& texture, std::string_view name) {
  const IndexedImage& top = texture.image();
  if (top.width % 16 != 0 || top.height % 16 != 0) {
    throw Error("it is {}x{}, and the sides of a Quake texture must be multiples of 16", top.width,
                top.height);
  }
  if (has_holes(top) && !is_see_through_name(name)) {
    throw Error(
        "it has holes, which a Quake texture can have only if its name starts with "
        "{{");
  }
  ByteWriter out, levels;
  out.padded_name(name, kMiptexNameBytes);
  out.u32le(top.width);
  out.u32le(top.height);
  for (int level = 0; level < kMiptexLevels; ++level) {
    out.u32le(kMiptexNameBytes + 8 + 4 * kMiptexLevels + levels.size());

    levels.bytes(texture.levels[level][0].pixels);
  }
  out.bytes(levels.view());
  return out.finish();
}

}  // namespace palkiln
