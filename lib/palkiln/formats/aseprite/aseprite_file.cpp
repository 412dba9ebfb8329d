// Aseprite's files, little-endian:
//   offset  size  field
//   4       2     a5e0
//   6       2     frames
//   8       2+2   width, height
//   12      2     bits a pixel
//   14      4     flags: 1 if layers have an opacity, 2 if groups have
//   28      1     transparent index
//   128           the frames
// A frame is u32 length, u16 f1fa, u16 chunk count, u16 milliseconds, 2 spare bytes, u32 chunk
// count, and its chunks: u32 size (with this), u16 kind, body. A name stands after its u16 length.

#include "palkiln/formats/aseprite/aseprite_file.h"

#include <algorithm>

#include "palkiln/base/byte_reader.h"
#include "palkiln/base/limits.h"
#include "palkiln/formats/palettes/codecs.h"

namespace palkiln {
namespace {

enum AsepriteChunk {
  kOldPalette = 0x4,
  kOldSixBitPalette = 0x11,
  kLayer = 0x2004,
  kCel = 0x2005,
  kProfile = 0x2007,
  kTags = 0x2018,
  kPalette = 0x2019,
  kSlice = 0x2022,
  kTileset = 0x2023
};

std::string read_name(ByteReader& in) {
  return std::string(as_text(in.take(in.u16le("name"), "name")));
}

using Entries = std::map<std::size_t, Rgba8>;

void put(Entries& palette, std::size_t index, Rgba8 color) {
  constexpr std::size_t kMostColors = 4096;
  if (index >= kMostColors) throw Error("its palette has more than {} colours", kMostColors);

  palette[index] = color;
}

// u32 size, first and last, 8 spare bytes; then flags, R, G, B, A and perhaps a name for each.
void read_palette(ByteReader in, Entries& palette) {
  in.take(4, "palette size");
  const std::size_t first = in.u32le("first colour"), last = in.u32le("last colour");
  in.take(8, "palette header");
  for (std::size_t index = first; index <= last; ++index) {
    const bool has_name = (in.u16le("colour flags") & 1) != 0;
    const ByteView v = in.take(4, "colour");
    put(palette, index, {v[0], v[1], v[2], v[3]});
    if (has_name) read_name(in);
  }
}

// Packets: entries to skip, a count (0 for 256) and that many triples.
void read_old_palette(ByteReader in, bool is_six_bit, Entries& palette) {
  std::size_t index = 0;
  for (int packets = in.u16le("packet count"); packets > 0; --packets) {
    index += in.u8("packet");
    const int count = in.u8("packet");
    for (const Srgb8 c : read_triples(in.take(3 * (count == 0 ? 256 : count), "colours")))
      put(palette, index++,
          with_alpha(is_six_bit ? Srgb8{from_six_bits(c.r), from_six_bits(c.g), from_six_bits(c.b)}
                                : c));
  }
}

// u16 flags, kind, level, two spare and blend mode; u8 opacity; 3 spare bytes; the name; and for a
// tilemap the u32 number of its tileset.
AsepriteFile::Layer read_layer(ByteReader in, bool has_opacity) {
  constexpr int kVisible = 1, kBackground = 8, kReference = 64;
  const int flags = in.u16le("layer flags"), kind = in.u16le("layer kind");
  AsepriteFile::Layer layer{.level = in.u16le("layer level"),
                            .is_visible = (flags & (kVisible | kReference)) == kVisible,
                            .is_background = (flags & kBackground) != 0,
                            .is_group = kind == 1};
  in.take(4, "layer");
  const std::size_t mode = in.u16le("blend mode");
  const int opacity = in.take(4, "opacity")[0];
  layer.name = read_name(in);
  if (kind > 2 || mode >= kBlendingNames.size())
    throw Error(
        "its layer \"{}\" is of a kind, or has a blend mode, that palkiln does not know; export it "
        "as PNG",
        layer.name);
  if (!layer.is_background) layer.blending = static_cast<Blending>(mode);
  if (!layer.is_background && has_opacity) layer.opacity = opacity;
  if (kind == 2) layer.tileset = in.u32le("tileset");
  return layer;
}

// u16 layer; i16 x and y; u8 opacity; u16 kind; i16 z-index; 5 spare bytes; the body.
void read_cel(ByteReader in, AsepriteFile::Frame& frame) {
  AsepriteFile::Cel& cel = frame.cels[in.u16le("cel's layer")];
  cel = {{in.i16le("cel"), in.i16le("cel")},
         in.u8("cel"),
         AsepriteFile::Cel::Kind{in.u16le("cel's kind")},
         in.i16le("cel")};
  in.take(5, "cel");
  cel.body = in.take(in.remaining(), "cel");
}

// u16 count, 8 spare bytes; then for each u16 first and last, u8 direction, u16 plays, 10 more
// bytes and a name.
void read_tags(ByteReader in, std::vector<FrameTag>& tags) {
  int count = in.u16le("tag count");
  for (in.take(8, "tags"); count > 0; --count) {
    FrameTag tag{.first = in.u16le("tag"),
                 .last = in.u16le("tag"),
                 .playback = Playback{in.u8("tag") % 4},
                 .plays = in.u16le("tag")};
    in.take(10, "tag");
    tag.name = read_name(in);
    tags.push_back(std::move(tag));
  }
}

// u32 key count, flags and a spare; a name; then for each key a u32 frame, its rectangle, perhaps a
// centre, and perhaps a pivot, which counts from the rectangle's corner.
void read_pivots(ByteReader in, std::map<std::size_t, Point>& pivots) {
  std::uint32_t keys = in.u32le("slice");
  const int flags = in.take(8, "slice")[0];
  read_name(in);
  const auto coordinate = [&] {
    return std::clamp(static_cast<std::int32_t>(in.u32le("slice")), -kMaxOrigin / 2,
                      kMaxOrigin / 2);
  };
  for (; keys > 0 && (flags & 2) != 0; --keys) {
    const std::size_t frame = in.u32le("slice");
    const Point corner{coordinate(), coordinate()};
    in.take((flags & 1) != 0 ? 24 : 8, "slice");
    pivots[frame] = corner + Point{coordinate(), coordinate()};
  }
}

// u32 number, flags and tile count; u16 width and height; 16 more bytes; a name; perhaps 8 bytes
// that name another file; perhaps the pixels, after their u32 length.
void read_tileset(ByteReader in, std::map<std::uint32_t, AsepriteFile::Tileset>& tilesets) {
  AsepriteFile::Tileset& tileset = tilesets[in.u32le("tileset")];
  const std::uint32_t flags = in.u32le("tileset");
  tileset.count = in.u32le("tile count");
  tileset.tile = {in.u16le("tile size"), in.u16le("tile size")};
  tileset.starts_empty = (flags & 4) != 0;
  in.take(16, "tileset");
  read_name(in);
  if ((flags & 1) != 0) in.take(8, "tileset");
  if ((flags & 2) != 0) tileset.pixels = in.take(in.u32le("tiles"), "tiles");
}

class AsepriteParser {
 public:
  explicit AsepriteParser(ByteView bytes) : in_(bytes) {}

  AsepriteFile parse(int most_frames) {
    in_.seek(6, "header");
    const int frames = in_.u16le("frame count");
    file_.size = {in_.u16le("width"), in_.u16le("height")};
    file_.depth = in_.u16le("depth");
    flags_ = in_.u32le("flags");
    file_.blends_groups = (flags_ & 2) != 0;
    const int usual_milliseconds = in_.u16le("speed");
    in_.seek(28, "header");
    file_.transparent = in_.u8("transparent index");
    in_.seek(128, "first frame");
    for (int i = 0; i < std::clamp(frames, 1, most_frames); ++i) read_frame(usual_milliseconds);
    return std::move(file_);
  }

 private:
  void read_frame(int usual_milliseconds) {
    const std::size_t start = in_.offset(), length = in_.u32le("frame's length");
    if (in_.u16le("frame") != 0xf1fa) throw Error("byte {}: expected an Aseprite frame", start + 4);
    const std::uint32_t old_count = in_.u16le("chunk count");
    const int milliseconds = in_.u16le("duration");
    in_.take(2, "frame");
    const std::uint32_t new_count = in_.u32le("chunk count");
    file_.frames.push_back({milliseconds != 0 ? milliseconds : usual_milliseconds});
    for (std::uint32_t chunks = new_count != 0 ? new_count : old_count; chunks > 0; --chunks) {
      const std::size_t size = std::max<std::size_t>(in_.u32le("chunk size"), 6);
      const int kind = in_.u16le("chunk kind");
      read_chunk(kind, ByteReader(in_.take(size - 6, "chunk")));
    }
    if (start + length > in_.offset()) in_.seek(start + length, "next frame");
  }

  void read_chunk(int kind, ByteReader in) {
    if (kind == kPalette) {
      // An old chunk is only a copy for old readers.
      if (!std::exchange(has_new_palette_, true) && file_.frames.size() == 1)
        file_.frames.back().colors.clear();
      read_palette(in, file_.frames.back().colors);
    }
    if ((kind == kOldPalette || kind == kOldSixBitPalette) && !has_new_palette_)
      read_old_palette(in, kind == kOldSixBitPalette, file_.frames.back().colors);
    if (kind == kLayer) file_.layers.push_back(read_layer(in, (flags_ & 1) != 0));
    if (kind == kCel) read_cel(in, file_.frames.back());
    if (kind == kTags) read_tags(in, file_.tags);
    if (kind == kSlice && file_.pivots.empty()) read_pivots(in, file_.pivots);
    if (kind == kTileset) read_tileset(in, file_.tilesets);
    if (kind == kProfile) read_color_space(in);
  }

  // u16 kind, which is 2 for ICC; u16 flags, of which 1 says that the gamma counts; the gamma, with
  // 16 bits of fraction; 8 spare bytes; perhaps the profile, after its u32 length.
  void read_color_space(ByteReader in) {
    const int kind = in.u16le("profile"), flags = in.u16le("profile");
    const std::uint32_t gamma = in.u32le("gamma");
    in.take(8, "profile");
    if (kind == 2) file_.profile = in.take(in.u32le("profile"), "profile");
    if ((flags & 1) != 0 && gamma != 0) file_.gamma = gamma / 65536.0;
  }

  ByteReader in_;
  AsepriteFile file_;
  std::uint32_t flags_ = 0;
  bool has_new_palette_ = false;
};

}  // namespace

std::vector<Rgba8> AsepriteFile::palette_of(std::size_t frame) const {
  std::vector<Rgba8> palette;
  for (const Frame& earlier : std::span(frames).first(frame + 1)) {
    for (const auto& [index, color] : earlier.colors) {
      if (index >= palette.size()) palette.resize(index + 1, with_alpha(kBlack));
      palette[index] = color;
    }
  }
  return palette;
}

AsepriteFile parse_aseprite(ByteView bytes, int most_frames) {
  if (!is_aseprite(bytes)) throw Error("byte 4: this is not an Aseprite file");
  return AsepriteParser(bytes).parse(most_frames);
}

}  // namespace palkiln
