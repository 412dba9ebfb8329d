// BMP, little-endian:
//   offset  size  field
//   0       2     "BM"
//   10      4     offset of the pixels
//   14      4     size of the header from here: 12 for OS/2, else 40 or more
//   18      4+4   width, height (2+2 for OS/2); a negative height means top row first
//   28      2     bits a pixel
//   30      4     compression: 0 none, 1 and 2 runs of 8 and 4 bits, 3 and 6 channel masks
//   46      4     colours in the palette, or 0 for all
//   54      4x4   the masks of red, green, blue and, in a header that long or with 6, alpha
//   70      4     "DEBM" if there is a colour profile, whose offset and size are at 126
// The palette follows the header, as B, G, R and (but for OS/2) a spare byte. Rows are padded to
// four bytes.

#include "palkiln/formats/pictures/bmp.h"

#include <algorithm>

#include "palkiln/base/byte_reader.h"
#include "palkiln/formats/pictures/channel_masks.h"
#include "palkiln/formats/pictures/metadata.h"
#include "palkiln/image/raster_ops.h"

namespace palkiln {
namespace {

constexpr std::size_t kFileHeaderBytes = 14;
constexpr std::size_t kOs2HeaderBytes = 12;

struct Header {
  std::size_t pixels_offset = 0;
  std::size_t size = 0;
  std::int64_t width = 0;
  std::int64_t height = 0;
  int depth = 0;
  std::uint32_t compression = 0;
  std::size_t colors = 0;
};

Header read_header(ByteView bytes) {
  ByteReader in(bytes);
  in.seek(10, "BMP header");
  Header header{.pixels_offset = in.u32le("pixel offset"), .size = in.u32le("header size")};
  const bool is_os2 = header.size == kOs2HeaderBytes;
  header.width = is_os2 ? in.u16le("width") : static_cast<std::int32_t>(in.u32le("width"));
  header.height = is_os2 ? in.u16le("height") : static_cast<std::int32_t>(in.u32le("height"));
  in.take(2, "planes");
  header.depth = in.u16le("depth");
  if (is_os2) return header;
  header.compression = in.u32le("compression");
  in.take(12, "resolution");
  header.colors = in.u32le("colour count");
  return header;
}

std::vector<Rgba8> read_table(ByteView bytes, const Header& header) {
  const std::size_t start = kFileHeaderBytes + header.size;
  const std::size_t entry_bytes = header.size == kOs2HeaderBytes ? 3 : 4;
  std::size_t count = std::size_t{1} << header.depth;
  if (header.colors != 0) count = std::min(count, header.colors);
  count = std::min(count, (std::max(header.pixels_offset, start) - start) / entry_bytes);

  ByteReader in(bytes);
  in.seek(start, "colour table");
  std::vector<Rgba8> colors;
  bool is_grey_ramp = true;
  while (colors.size() < count) {
    const ByteView entry = in.take(entry_bytes, "colour table");
    is_grey_ramp =
        is_grey_ramp && rgb(0x010101 * colors.size()) == Srgb8{entry[2], entry[1], entry[0]};
    colors.push_back({entry[2], entry[1], entry[0], 255});
  }
  // Blender's grey palette lacks its last entry, white, though pixels use that index.
  if (is_grey_ramp && count == 255) colors.push_back(with_alpha(kWhite));
  return colors;
}

Raster<std::uint8_t> read_rows(ByteReader& in, Size size, int depth) {
  const std::size_t stride = (size.width * depth + 31) / 32 * 4;
  const ByteView rows = in.take(stride * size.height, "pixels");
  return generate(size,
                  [&](int x, int y) { return packed_value(rows.subspan(y * stride), depth, x); });
}

// Pairs of count and value. A count of 0 escapes: the value is then 0 for the row's end, 1 for the
// picture's, 2 for a jump, or the number of literal pixels that follow.
Raster<std::uint8_t> read_runs(ByteReader& in, Size size, int depth) {
  Raster<std::uint8_t> raster(size);
  for (Point at; at.y < size.height;) {
    const auto put = [&](std::uint8_t index) {
      if (at.x < size.width) raster.at(at.x++, at.y) = index;
    };
    const int count = in.u8("pixels");
    const ByteView value = in.take(1, "pixels");
    if (count != 0) {
      for (int i = 0; i < count; ++i) put(packed_value(value, depth, i % (8 / depth)));
    } else if (value[0] == 0) {
      at = {0, at.y + 1};
    } else if (value[0] == 1) {
      break;
    } else if (value[0] == 2) {
      at = {std::min(at.x + in.u8("jump"), size.width), at.y + in.u8("jump")};
    } else {
      const ByteView literals = in.take((value[0] * depth + 15) / 16 * 2, "pixels");
      for (int i = 0; i < value[0]; ++i) put(packed_value(literals, depth, i));
    }
  }
  return raster;
}

Picture read_indexed_bmp(ByteView bytes, const Header& header, Size size) {
  std::vector<Rgba8> colors = read_table(bytes, header);
  ByteReader in(bytes);
  in.seek(header.pixels_offset, "pixels");
  IndexedImage image(header.compression == 0 ? read_rows(in, size, header.depth)
                                             : read_runs(in, size, header.depth));
  orient(image, header.height > 0 ? kBottomRowFirst : kUpright);
  return {with_color_table(std::move(image), std::move(colors))};
}

ChannelMasks read_masks(ByteView bytes, const Header& header) {
  if (header.compression == 0) return usual_masks(header.depth, header.depth == 32);
  ByteReader in(bytes);
  in.seek(54, "channel masks");
  ChannelMasks masks;
  for (int i = 0; i < (header.compression == 6 || header.size >= 56 ? 4 : 3); ++i)
    masks.masks[i] = in.u32le("channel masks");
  if ((masks.masks[0] | masks.masks[1] | masks.masks[2]) == 0)
    throw Error("byte 54: the BMP's masks leave no bits for its colours");
  return masks;
}

ColorSpace stated_space(ByteView bytes, const Header& header, const DecodeOptions& options) {
  if (header.size < 124 || !has_signature(bytes, "DEBM", 70) || !options.color_space.empty())
    return {};
  ByteReader in(bytes);
  in.seek(126, "colour profile");
  const std::size_t offset = kFileHeaderBytes + in.u32le("colour profile");
  return ColorSpace::of_profile(bytes.subspan(std::min(offset, bytes.size())));
}

Picture read_true_color_bmp(ByteView bytes, const Header& header, Size size,
                            const DecodeOptions& options) {
  const ChannelMasks masks = read_masks(bytes, header);
  const std::size_t pixel_bytes = header.depth / 8, stride = (size.width * pixel_bytes + 3) / 4 * 4;
  ByteReader in(bytes);
  in.seek(header.pixels_offset, "pixels");
  const ByteView rows = in.take(stride * (size.height - 1) + size.width * pixel_bytes, "pixels");
  RgbaImage image(generate(size, [&](int x, int y) {
    return masks.unpack(rows.subspan(y * stride + x * pixel_bytes, pixel_bytes));
  }));
  orient(image, header.height > 0 ? kBottomRowFirst : kUpright);
  image.has_alpha = masks.has_alpha();

  Picture picture{.content = std::move(image), .space = stated_space(bytes, header, options)};
  if (!options.alpha) ignore_unused_alpha(picture);
  if (options.alpha == AlphaMode::kPremultiplied) divide_by_alpha(picture);
  return picture;
}

}  // namespace

bool is_bmp(ByteView bytes) {
  if (!has_signature(bytes, "BM") || bytes.size() < 26) return false;
  const std::size_t size = ByteReader(bytes.subspan(kFileHeaderBytes)).u32le("header size");
  return size == kOs2HeaderBytes || (size >= 40 && size <= 124 && bytes.size() >= 50);
}

bool is_indexed_bmp(ByteView bytes) { return is_bmp(bytes) && read_header(bytes).depth <= 8; }

Picture decode_bmp(ByteView bytes, const DecodeOptions& options) {
  if (!is_bmp(bytes)) throw Error("byte 0: this is not a BMP, or its header is cut short");
  const Header header = read_header(bytes);
  const Size size = options.admit(header.width, std::abs(header.height));
  const int depth = header.depth;
  const std::uint32_t compression = header.compression;
  if ((depth == 1 || depth == 2 || depth == 4 || depth == 8) && compression <= 2) {
    Picture picture = read_indexed_bmp(bytes, header, size);
    picture.space = stated_space(bytes, header, options);
    return picture;
  }
  if ((depth == 16 || depth == 24 || depth == 32) &&
      (compression == 0 || compression == 3 || compression == 6))
    return read_true_color_bmp(bytes, header, size, options);
  throw Error(
      "byte 28: a BMP of {} bits with compression {} is not one that palkiln reads; save it as PNG",
      depth, compression);
}

}  // namespace palkiln
