#include "palkiln/formats/png/png_passes.h"

#include "palkiln/base/byte_reader.h"
#include "palkiln/base/checksum.h"
#include "palkiln/base/json.h"
#include "palkiln/formats/png/png_chunks.h"
#include "palkiln/formats/zlib.h"

namespace palkiln {
namespace {

constexpr int kPassesVersion = 1, kMostFineness = 8, kPlanes = 11;
constexpr std::size_t kMostSamples = std::size_t{8192} * 8192;

struct PassesHeader {
  int fineness = 0;
  Size frame;
  std::uint32_t crc = 0;
  std::vector<Material> materials;
};

PassesHeader read_passes_header(ByteReader& in) {
  if (const int version = in.u8("passes"); version != kPassesVersion)
    throw Error("its passes are of version {}, and this palkiln reads version {}", version,
                kPassesVersion);
  PassesHeader header{
      in.u8("passes"), {in.u16be("passes"), in.u16be("passes")}, in.u32be("passes")};
  header.materials.resize(in.u8("materials"));
  for (Material& material : header.materials) {
    const int length = in.u8("material");
    material.name = as_valid_utf8(as_text(in.take(length, "material")));
    const ByteView color = in.take(4, "material");
    if (color[0] == 1) material.color = {color[1], color[2], color[3]};
  }
  return header;
}

std::uint32_t crc_of_pixels(const RgbaImage& image) {
  Bytes bytes;
  bytes.reserve(4 * image.pixels.size());
  for (Rgba8 pixel : image.pixels) {
    if (pixel.a == 0) pixel = {};
    bytes.insert(bytes.end(), {pixel.r, pixel.g, pixel.b, pixel.a});
  }
  return crc32(bytes);
}

Raster<PassSample> read_samples(ByteView stream, const PassesHeader& header) {
  const Size size{header.frame.width * header.fineness, header.frame.height * header.fineness};
  const std::size_t count = size.area();
  if (header.fineness < 1 || header.fineness > kMostFineness || count > kMostSamples)
    throw Error("its passes have a fineness of {}; expected 1 to {}, and at most {} samples",
                header.fineness, kMostFineness, kMostSamples);
  Bytes planes(count * kPlanes / kMaxInflation <= stream.size() ? count * kPlanes : 0);
  if (planes.empty() || inflate(stream, planes) != planes.size())
    throw Error("its passes are damaged");

  Raster<PassSample> samples(size);
  for (std::size_t i = 0; i < count; ++i) {
    const auto plane = [&](int number) { return planes[number * count + i]; };
    if (plane(4) == 0) continue;
    if (plane(0) > header.materials.size())
      throw Error("its passes have a material that they do not list");
    const std::optional<Srgb8> color =
        plane(0) != 0 ? header.materials[plane(0) - 1].color : std::nullopt;
    samples.pixels[i] = {{plane(1), plane(2), plane(3), plane(4)},
                         color.value_or(Srgb8{plane(5), plane(6), plane(7)}),
                         plane(0),
                         static_cast<std::uint16_t>(plane(9) << 8 | plane(10)),
                         plane(8) >= kLeastGlow};
  }
  return samples;
}

}  // namespace

void attach_passes(ByteView body, Picture& picture) {
  ByteReader in(body);
  PassesHeader header = read_passes_header(in);
  const auto* image = std::get_if<RgbaImage>(&picture.content);
  if (image == nullptr || image->size() != header.frame || crc_of_pixels(*image) != header.crc) {
    picture.warnings.push_back({Warning::Kind::kLeftOut,
                                "it was changed after it was rendered, so it is matched by its "
                                "colours, without its materials and its glow"});
    return;
  }
  Raster<PassSample> samples = read_samples(body.subspan(in.offset()), header);
  picture.passes = std::make_shared<const Passes>(
      Passes{std::move(header.materials), header.fineness, std::move(samples)});
}

std::vector<Material> materials_in_png(ByteView start) try {
  ByteReader in(start);
  if (!is_png(in.take(kPngSignature.size(), "signature"))) return {};
  while (true) {
    const std::size_t length = in.u32be("chunk");
    const std::string_view type = as_text(in.take(4, "chunk"));
    if (type == "pkPS") return read_passes_header(in).materials;
    if (type == "IDAT") return {};
    in.take(length + 4, "chunk");
  }
} catch (const Error&) {
  return {};  // Decoding it will say what is wrong.
}

}  // namespace palkiln
