// A patch, little-endian: i16 width, height, left offset, top offset; then for each column the u32
// offset of its posts. A post is u8 first row, u8 length, a pad byte, its indices and a pad byte;
// 255 instead of a row ends the column. In a tall patch, a first row that is not past the previous
// post's first row counts from that post.
//
// A flat is 64x64 indices, top row first.

#include "palkiln/formats/engines/doom_picture.h"

#include <algorithm>
#include <cmath>

#include "palkiln/base/limits.h"
#include "palkiln/base/text.h"
#include "palkiln/formats/pictures/raw.h"

namespace palkiln {
namespace {

constexpr std::size_t kPictureHeaderBytes = 8;
constexpr int kEndOfColumn = 255;
constexpr int kLastRow = 254;
constexpr int kLongestPost = 128;  // Doom's column drawer wraps after 128 rows.

void read_column(ByteReader& in, int x, IndexedImage& image) {
  int top = -1;
  // More posts than rows would let a small file keep us busy.
  for (int posts = 0, row = in.u8("post"); row != kEndOfColumn; row = in.u8("post")) {
    if (++posts > 2 * image.height + 2)
      throw Error("byte {}: column {} has more posts than rows", in.offset(), x);
    top = row > top ? row : top + row;
    const int length = in.u8("post");
    const ByteView padded = in.take(length + 2, "post");
    for (int i = 0; i < length && top + i < image.height; ++i) image.set(x, top + i, padded[i + 1]);
  }
}

void write_column(ByteWriter& out, int x, const IndexedImage& image, int longest_post) {
  int top = -1;
  for (int y = 0; y < image.height;) {
    int end = y;
    while (end < image.height && end - y < longest_post && !image.is_hole(x, end)) ++end;
    if (end == y) {
      ++y;
      continue;
    }
    // Empty posts reach further down.
    while (y > kLastRow && (top < kLastRow || y - top > kLastRow)) {
      out.bytes(Bytes{kLastRow, 0, 0, 0});
      top = top < kLastRow ? kLastRow : top + kLastRow;
    }
    out.u8(y > kLastRow ? y - top : y);
    out.u8(end - y);
    top = y;
    // The pads repeat their neighbours, as the engine sometimes samples them.
    out.u8(image.at(x, y));
    for (; y < end; ++y) out.u8(image.at(x, y));
    out.u8(image.at(x, end - 1));
  }
  out.u8(kEndOfColumn);
}

}  // namespace

bool is_doom_patch(ByteView bytes) {
  if (bytes.size() < kPictureHeaderBytes) return false;
  ByteReader in(bytes);
  const std::size_t width = in.u16le("width");
  const int height = in.u16le("height");
  const std::size_t columns_start = kPictureHeaderBytes + 4 * width;
  if (width == 0 || width > kMaxSide || height == 0 || height > kMaxSide ||
      bytes.size() <= columns_start)
    return false;
  in.seek(kPictureHeaderBytes, "columns");
  std::size_t first = bytes.size();
  for (std::size_t x = 0; x < width; ++x) {
    const std::size_t offset = in.u32le("column offset");
    if (offset < columns_start || offset >= bytes.size()) return false;
    first = std::min(first, offset);
  }
  return first < columns_start + 16;
}

Picture decode_doom_patch(ByteView bytes, const DecodeOptions& options) {
  ByteReader in(bytes);
  const int width = in.i16le("width");
  const int height = in.i16le("height");
  const Point origin{in.i16le("offsets"), in.i16le("offsets")};
  const Size size = options.admit(width, height);
  ByteReader offsets(in.take(4 * std::size_t(width), "column offsets"));

  IndexedImage image(size);
  image.origin = origin;
  image.holes = Raster<std::uint8_t>(size, 1);
  for (int x = 0; x < width; ++x) {
    in.seek(offsets.u32le("column offset"), "column");
    read_column(in, x, image);
  }
  image.drop_unused_holes();
  return {IndexedPicture{Texture(std::move(image))}};
}

Bytes encode_doom_patch(const IndexedImage& image, bool tall, bool is_raven_sky) {
  if (image.height > kLastRow + 1 && !tall) {
    throw Error("it is {} pixels tall, and Doom's limit is {}; {} writes it for source ports",
                image.height, kLastRow + 1, Flag("--tall-patches"));
  }
  const Point origin = image.origin.value_or(Point{});
  if (!std::in_range<std::int16_t>(origin.x) || !std::in_range<std::int16_t>(origin.y)) {
    throw Error("the origin is {},{}; a patch holds -32768 to 32767", origin.x, origin.y);
  }
  ByteWriter out, columns;
  for (const int value : {image.width, image.height, origin.x, origin.y}) out.u16le(value);
  for (int x = 0; x < image.width; ++x) {
    out.u32le(kPictureHeaderBytes + 4 * image.width + columns.size());
    write_column(columns, x, image, is_raven_sky ? kLastRow : kLongestPost);
  }
  out.bytes(columns.view());
  return out.finish();
}

// Heretic and Hexen have some flats with more than 64 rows, and a tiny sky. Source ports take any
// square.
Picture decode_doom_flat(ByteView bytes, const DecodeOptions& options) {
  DecodeOptions sized = options;
  const int side = static_cast<int>(std::sqrt(bytes.size()));
  if (!sized.size && bytes.size() >= kFlatSize.area() && bytes.size() <= 2 * kFlatSize.area() &&
      bytes.size() % kFlatSize.width == 0)
    sized.size = {kFlatSize.width, static_cast<int>(bytes.size()) / kFlatSize.width};
  if (!sized.size && Size{side, side}.area() == bytes.size()) sized.size = {side, side};
  if (!sized.size)
    throw Error("it has {} bytes, and a flat 4096; for another size give {}", bytes.size(),
                Flag("--input-size"));
  Picture flat = decode_raw(bytes, sized);
  flat.indexed()->marks_holes = true;  // A flat has no holes, whatever its indices.
  return flat;
}

std::optional<Size> raw_screen_size(std::string_view name, Engine engine) {
  if (!is_raven(engine)) return std::nullopt;
  if (name == "AUTOPAGE") return Size{320, 158};
  const std::string_view own =
      engine == Engine::kHeretic ? "ORDER FINAL1 FINAL2 E2END" : "INTERPIC FINALE1 FINALE2 FINALE3";
  return has_word("TITLE HELP1 HELP2 CREDIT", name) || has_word(own, name)
             ? std::optional(Size{320, 200})
             : std::nullopt;
}

// A flat that scrolls reads on past its 64th row.
bool is_flat_size(Size size, std::optional<Engine> engine) {
  return size == kFlatSize || (is_raven(engine) && (size == Size{64, 65} || size == Size{64, 128}));
}

Bytes encode_doom_flat(const IndexedImage& image, std::optional<Engine> engine) {
  if (!is_flat_size(image.size(), engine))
    throw Error("it is {}x{}, and a flat must be 64x64; `convert --scale 64x64` makes one",
                image.width, image.height);
  if (has_holes(image))
    throw Error("it has holes, and a flat cannot; `convert --alpha-threshold 0` fills them");
  return image.pixels;
}

std::optional<Size> size_of_raw_screen(std::string_view name, std::size_t bytes) {
  for (const Engine engine : {Engine::kHeretic, Engine::kHexen}) {
    if (const std::optional<Size> size = raw_screen_size(name, engine);
        size && size->area() == bytes)
      return size;
  }
  return std::nullopt;
}

}  // namespace palkiln
