// Little-endian: a header of 80 bytes; for each level, largest first, u64 offset, length and length
// again; the data format descriptor; the keys and values; then the levels, smallest first, each on
// a multiple of 4 and holding all its layers.

#include "palkiln/formats/pictures/ktx2.h"

#include "palkiln/base/byte_writer.h"

namespace palkiln {
namespace {

constexpr std::string_view kKtx2Signature = "\xabKTX 20\xbb\r\n\x1a\n";
constexpr int kR8Unorm = 9;
constexpr int kRgba8Srgb = 43;

Bytes format_descriptor(int channels) {
  constexpr int kLinearAlpha = 0x1f;
  const bool is_color = channels == 4;
  ByteWriter out;
  out.u32le(28 + 16 * channels);
  out.u32le(0);
  out.u16le(2);
  out.u16le(24 + 16 * channels);
  out.bytes(is_color ? Bytes{1, 1, 2, 0}
                     : Bytes{1, 0, 1, 0});  // Model, primaries, transfer, flags.
  out.u32le(0);
  out.u64le(channels);
  for (int channel = 0; channel < channels; ++channel) {
    out.u16le(8 * channel);
    out.u8(7);
    out.u8(channel == 3 ? kLinearAlpha : channel);
    out.zeros(8);
    out.u32le(255);
  }
  return out.finish();
}

Bytes keys_and_values() {
  using namespace std::string_view_literals;
  constexpr std::string_view kWriter = "KTXwriter\0palkiln\0"sv;
  ByteWriter out;
  out.u32le(kWriter.size());
  out.text(kWriter);
  out.align(4);
  return out.finish();
}

template <class Image>
Bytes encode(const std::vector<std::vector<Image>>& levels, bool is_array) {
  const Image& top = levels[0][0];
  const int channels = sizeof top.pixels[0];
  const Bytes descriptor = format_descriptor(channels);
  const Bytes keys = keys_and_values();
  const int count = static_cast<int>(levels.size());
  const int descriptor_offset = 80 + 24 * count;
  const std::size_t keys_offset = descriptor_offset + descriptor.size();

  ByteWriter pixels;
  std::vector<std::pair<std::size_t, std::size_t>> spans(count);
  for (int level = count - 1; level >= 0; --level) {
    pixels.align(4);
    const std::size_t start = pixels.size();
    for (const Image& layer : levels[level])
      pixels.bytes({reinterpret_cast<const std::uint8_t*>(layer.pixels.data()),
                    layer.pixels.size() * channels});
    spans[level] = {keys_offset + keys.size() + start, pixels.size() - start};
  }

  ByteWriter out;
  out.text(kKtx2Signature);
  const int layers = is_array ? static_cast<int>(levels[0].size()) : 0;
  for (const int value : {channels == 4 ? kRgba8Srgb : kR8Unorm, 1, top.width, top.height, 0,
                          layers, 1, count, 0, descriptor_offset})
    out.u32le(value);
  for (const std::size_t value : {descriptor.size(), keys_offset, keys.size()}) out.u32le(value);
  out.zeros(16);
  for (const auto& [offset, length] : spans) {
    for (const std::size_t value : {offset, length, length}) out.u64le(value);
  }
  for (const ByteView part : {ByteView(descriptor), ByteView(keys), pixels.view()}) out.bytes(part);
  return out.finish();
}

}  // namespace

Bytes encode_ktx2(const Texture& texture, bool is_array) {
  return encode(texture.levels, is_array);
}
Bytes encode_ktx2(const std::vector<std::vector<RgbaImage>>& levels, bool is_array) {
  return encode(levels, is_array);
}

}  // namespace palkiln
