// PSD, big-endian:
//   offset  size  field
//   0       4+2   "8BPS", version
//   12      2     channels
//   14      4+4   height, width
//   22      2+2   bits a sample; mode, which is 2 for indexed and 4 for CMYK
//   26            three sections, each after its u32 length: the palette, as 256 reds, greens
//                 and blues; the resources; the layers
// A resource is "8BIM", a u16 number, a name after its u8 length, and a body after its u32 length,
// each padded to an even length. Last comes the merged picture: a u16 compression, for PackBits (1)
// a u16 length for each row of each channel, and the channels.

#include "palkiln/formats/pictures/psd.h"

#include <map>

#include "palkiln/formats/pictures/packbits.h"
#include "palkiln/formats/pictures/raw.h"

namespace palkiln {
namespace {

constexpr int kProfileResource = 1039, kClearIndexResource = 1047, kVersionResource = 1057;

struct PsdSections {
  ByteView palette;
  std::map<int, ByteView> resources;
  ByteReader rest;
};

PsdSections read_psd_sections(ByteView bytes) {
  PsdSections psd{.rest = ByteReader(bytes)};
  psd.rest.seek(26, "colour table");
  psd.palette = psd.rest.take(psd.rest.u32be("colour table"), "colour table");
  for (ByteReader in(psd.rest.take(psd.rest.u32be("resources"), "resources"));
       in.remaining() >= 12;) {
    in.take(in.offset() % 2 + 4, "resource");
    const int number = in.u16be("resource");
    in.take(in.u8("resource's name") | 1, "resource's name");
    psd.resources[number] = in.take(in.u32be("resource"), "resource");
  }
  return psd;
}

}  // namespace

bool is_indexed_psd(ByteView bytes) {
  return has_signature(bytes, "8BPS") && bytes.size() > 26 && bytes[25] == 2;
}

bool is_cmyk_psd_file(ByteView bytes) {
  return has_signature(bytes, "8BPS") && bytes.size() > 26 && bytes[25] == 4;
}

ByteView psd_profile(ByteView bytes) {
  return read_psd_sections(bytes).resources[kProfileResource];
}

void check_psd_is_merged(ByteView bytes) {
  const ByteView version = read_psd_sections(bytes).resources[kVersionResource];
  if (version.size() > 4 && version[4] == 0)
    throw Error(
        "it was saved without a composite, the merged picture of its layers; save it with Maximize "
        "Compatibility, or export it as PNG");
}

Picture decode_indexed_psd(ByteView bytes, const DecodeOptions& options) {
  if (!is_indexed_psd(bytes)) throw Error("byte 0: this is not an indexed Photoshop file");
  check_psd_is_merged(bytes);
  ByteReader header(bytes.subspan(12));
  const std::size_t channels = header.u16be("channels"), height = header.u32be("height");
  const Size size = options.admit(header.u32be("width"), static_cast<std::int64_t>(height));
  auto [palette, resources, in] = read_psd_sections(bytes);
  if (bytes[5] != 1 || palette.size() != 3 * kPaletteSize || header.u16be("depth") != 8)
    throw Error(
        "it is an indexed Photoshop file of a kind that palkiln does not read; export it as PNG");

  in.take(in.u32be("layers"), "layers");
  const int compression = in.u16be("compression");
  if (compression > 1)
    throw Error("its pixels have compression {}, which palkiln does not read; export it as PNG",
                compression);
  in.take(compression * 2 * channels * height, "row lengths");
  const Bytes unpacked = compression == 1 ? unpack_bits(in, size.area()) : Bytes();
  if (compression == 1) in = ByteReader(unpacked);

  std::vector<Rgba8> colors(kPaletteSize);
  for (int i = 0; i < kPaletteSize; ++i)
    colors[i] = {palette[i], palette[kPaletteSize + i], palette[2 * kPaletteSize + i], 255};
  if (const ByteView clear = resources[kClearIndexResource]; clear.size() >= 2 && clear[0] == 0)
    colors[clear[1]].a = 0;
  Picture picture{with_color_table(read_indices(in, size), std::move(colors))};
  if (resources.contains(kProfileResource) && options.color_space.empty())
    picture.space = ColorSpace::of_profile(resources[kProfileResource]);
  return picture;
}

}  // namespace palkiln
