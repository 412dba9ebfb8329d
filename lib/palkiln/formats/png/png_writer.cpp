#include <algorithm>
#include <functional>

#include <fmt/format.h>

#include "palkiln/base/byte_writer.h"
#include "palkiln/base/checksum.h"
#include "palkiln/formats/png/png.h"
#include "palkiln/formats/zlib.h"

namespace palkiln {
namespace {

void write_chunk(ByteWriter& out, std::string_view type, ByteView body) {
  out.u32be(body.size());
  const std::size_t start = out.size();
  out.text(type);
  out.bytes(body);
  out.u32be(crc32(out.view().subspan(start)));
}

ByteWriter begin_png(Size size, PngColor color, std::optional<Point> origin) {
  ByteWriter out;
  out.text(kPngSignature);
  ByteWriter header;
  header.u32be(size.width);
  header.u32be(size.height);
  header.u8(8);
  header.u8(static_cast<int>(color));
  header.zeros(3);
  write_chunk(out, "IHDR", header.view());
  if (origin) {
    ByteWriter grab;
    grab.u32be(origin->x);
    grab.u32be(origin->y);
    write_chunk(out, "grAb", grab.view());
  }
  return out;
}

// Rows go unfiltered: what we write is flat colours from a palette, which filters only obscure.
template <class Pixel>
Bytes compress_rows(const Raster<Pixel>& raster) {
  ByteWriter rows;
  for (int y = 0; y < raster.height; ++y) {
    rows.u8(0);
    rows.bytes(
        {reinterpret_cast<const std::uint8_t*>(raster.row(y).data()), raster.row(y).size_bytes()});
  }
  return deflate(rows.view());
}

void write_palette(ByteWriter& out, const Palette& palette, int highest_index,
                   std::optional<std::uint8_t> transparent) {
  ByteWriter colors;
  for (int index = 0;
       index <= std::max({palette.size() - 1, highest_index, int{transparent.value_or(0)}});
       ++index) {
    for (const std::uint8_t value : {palette[index].r, palette[index].g, palette[index].b})
      colors.u8(value);
  }
  write_chunk(out, "PLTE", colors.view());
  if (transparent) {
    Bytes alphas(*transparent, 255);
    alphas.push_back(0);
    write_chunk(out, "tRNS", alphas);
  }
}

Bytes end_png(ByteWriter& out) {
  write_chunk(out, "IEND", {});
  return out.finish();
}

template <class Image>
Bytes end_with_frames(ByteWriter& out, int count, int frames_per_second, Image image,
                      const std::function<Image(int)>& frame) {
  ByteWriter animation;
  animation.u32be(count);
  animation.u32be(0);  // For ever.
  write_chunk(out, "acTL", animation.view());
  for (int number = 0, sequence = 0; number < count; ++number) {
    if (number > 0) image = frame(number);
    ByteWriter control, data;
    for (const int value : {sequence++, image.width, image.height, 0, 0}) control.u32be(value);
    for (const int value : {1, frames_per_second, 0}) control.u16be(value);
    write_chunk(out, "fcTL", control.view());
    if (number > 0) data.u32be(sequence++);
    data.bytes(compress_rows(image));
    write_chunk(out, number > 0 ? "fdAT" : "IDAT", data.view());
  }
  return end_png(out);
}

}  // namespace

Bytes encode_png(const IndexedImage& image, const Palette& palette) {
  ByteWriter out = begin_png(image.size(), PngColor::kIndexed, image.origin);
  write_palette(out, palette, std::ranges::max(image.pixels), image.transparent);
  write_chunk(out, "IDAT", compress_rows(image));
  return end_png(out);
}

Bytes encode_animated_png(int count, int frames_per_second, const Palette& palette,
                          const std::function<IndexedImage(int)>& frame) {
  IndexedImage first = frame(0);
  ByteWriter out = begin_png(first.size(), PngColor::kIndexed, {});
  write_palette(out, palette, kPaletteSize - 1, {});
  return end_with_frames(out, count, frames_per_second, std::move(first), frame);
}

Bytes encode_animated_png(int count, int frames_per_second,
                          const std::function<RgbaImage(int)>& frame) {
  RgbaImage first = frame(0);
  ByteWriter out = begin_png(first.size(), PngColor::kRgba, {});
  return end_with_frames(out, count, frames_per_second, std::move(first), frame);
}

Bytes encode_png(const RgbaImage& image) {
  ByteWriter out = begin_png(image.size(), PngColor::kRgba, image.origin);
  write_chunk(out, "IDAT", compress_rows(image));
  return end_png(out);
}

Bytes encode_index_png(const IndexedImage& image) {
  ByteWriter out = begin_png(image.size(), PngColor::kGrey, image.origin);
  write_chunk(out, "IDAT", compress_rows(image));
  return end_png(out);
}

}  // namespace palkiln
