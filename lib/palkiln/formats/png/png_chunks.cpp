// After its signature a PNG is a run of chunks, big-endian:
//   size  field
//   4     length, n
//   4     type; a capital first letter means that no reader may skip it
//   n     body
//   4     CRC-32 of type and body
#include "palkiln/formats/png/png_chunks.h"

#include <algorithm>
#include <bit>

#include "palkiln/base/byte_reader.h"
#include "palkiln/base/checksum.h"
#include "palkiln/base/limits.h"
#include "palkiln/base/text.h"
#include "palkiln/formats/zlib.h"

namespace palkiln {
namespace {

struct Chunk {
  std::size_t offset;
  std::string_view type;
  ByteView body;
  bool intact;

  bool is_critical() const { return (type[0] & 0x20) == 0; }
};

Chunk read_chunk(ByteReader& in) {
  const std::size_t offset = in.offset();
  const std::size_t length = in.u32be("next PNG chunk");
  const ByteView checked = in.take(4 + length, "PNG chunk");
  return {offset, as_text(checked.first(4)), checked.subspan(4),
          in.u32be("chunk's CRC") == crc32(checked)};
}

bool is_valid(PngColor color, int depth) {
  const bool packed = std::has_single_bit(static_cast<unsigned>(depth)) && depth <= 8;
  switch (color) {
    case PngColor::kGrey: return packed || depth == 16;
    case PngColor::kIndexed: return packed;
    case PngColor::kRgb:
    case PngColor::kGreyAlpha:
    case PngColor::kRgba: return depth == 8 || depth == 16;
  }
  return false;
}

PngFile read_header(const Chunk& chunk, const DecodeOptions& options) {
  if (chunk.type != "IHDR" || chunk.body.size() != 13 || !chunk.intact) {
    throw Error("byte 8: the PNG header is missing or damaged");
  }
  ByteReader in(chunk.body);
  const std::uint32_t width = in.u32be("width");
  const std::uint32_t height = in.u32be("height");
  PngFile file{.size = options.admit(width, height),
               .depth = in.u8("depth"),
               .color = PngColor{in.u8("colour type")}};
  if (!is_valid(file.color, file.depth)) {
    throw Error("byte 24: PNG has no colour type {} of {} bits", static_cast<int>(file.color),
                file.depth);
  }
  const int methods = in.u16be("methods");
  const int interlace = in.u8("interlace");
  if (methods != 0 || interlace > 1)
    throw Error("byte 26: unknown PNG compression, filter or interlace method");
  file.interlaced = interlace == 1;
  return file;
}

void check_tables(PngFile& file) {
  if (file.data.empty()) throw Error("the PNG has no pixel data");
  if (file.color == PngColor::kIndexed) {
    if (file.palette.empty() || file.palette.size() % 3 != 0 || file.palette.size() > 768) {
      throw Error("the PNG's palette has {} bytes; expected 1 to 256 colours of 3",
                  file.palette.size());
    }
  } else if (file.color == PngColor::kRgba || file.color == PngColor::kGreyAlpha) {
    file.transparency = {};
  } else if (!file.transparency.empty() &&
             std::ssize(file.transparency) != std::ptrdiff_t{2} * file.channels()) {
    throw Error("the PNG's tRNS chunk has {} bytes; expected {}", file.transparency.size(),
                2 * file.channels());
  }
}

Point read_origin(ByteView body) {
  ByteReader in(body);
  const Point origin{in.i32be("origin"), in.i32be("origin")};
  if (std::min(origin.x, origin.y) < -kMaxOrigin || std::max(origin.x, origin.y) > kMaxOrigin) {
    throw Error("the grAb origin is {},{}; the limit is {} either way", origin.x, origin.y,
                kMaxOrigin);
  }
  return origin;
}

// The body of iCCP is a name, a zero byte, a zero for the compression method, and a zlib stream.
Bytes unpack_profile(ByteView body) {
  constexpr std::size_t kUsual = 1 << 12;
  const ByteView stream = body.subspan(std::min(as_text(body).find('\0'), body.size()));
  for (std::size_t room = kUsual; room <= kMaxSmallFileBytes && stream.size() > 2; room *= 16) {
    Bytes profile(room);
    if (const std::optional<std::size_t> size = inflate(stream.subspan(2), profile)) {
      profile.resize(*size);
      return profile;
    }
  }
  return {};
}

// fcTL: u32 sequence number, width, height, x and y; the u16 numerator and denominator of its
// seconds; u8 disposal and blending.
PngFrame read_frame_control(ByteView body, Size whole) {
  ByteReader in(body);
  in.take(4, "frame");
  const std::int64_t width = in.u32be("frame"), height = in.u32be("frame"), x = in.u32be("frame"),
                     y = in.u32be("frame");
  if (width == 0 || height == 0 || x + width > whole.width || y + height > whole.height)
    throw Error("the PNG is damaged: a frame lies outside the picture");
  const int ticks = in.u16be("delay"), stated_rate = in.u16be("delay"),
            rate = stated_rate == 0 ? 100 : stated_rate;
  return {
      {static_cast<int>(x), static_cast<int>(y), static_cast<int>(width), static_cast<int>(height)},
      (1000 * ticks + rate / 2) / rate,
      PngFrame::Disposal{in.u8("disposal")},
      in.u8("blending") == 1};
}

// Each of cICP, iCCP and sRGB overrules those after it, and all overrule gAMA and cHRM.
struct ColorClaims {
  ByteView codes, profile;
  bool is_srgb = false;
  ColorSpace described;

  void read(const Chunk& chunk) {
    ByteReader in(chunk.body);
    if (chunk.type == "cICP" && chunk.body.size() == 4) codes = chunk.body;
    if (chunk.type == "iCCP") profile = chunk.body;
    if (chunk.type == "sRGB") is_srgb = true;
    if (chunk.type == "gAMA" && chunk.body.size() == 4) {
      if (const std::uint32_t inverse = in.u32be("gamma"); inverse != 0) {
        described.curve = ColorSpace::Curve::kPower;
        described.exponent = 1e5 / inverse;
      }
    }
    if (chunk.type == "cHRM" && chunk.body.size() == 32 && std::ranges::max(chunk.body) != 0) {
      for (int i = 0; i < 8; ++i)  // White comes first.
        described.primaries[(i + 6) % 8] = in.u32be("primaries") / 1e5;
    }
  }

  ColorSpace space() const {
    if (!codes.empty()) {
      if (const auto coded = color_space_of_cicp({codes[0], codes[1], codes[2], codes[3]}))
        return *coded;
      // The other chunks serve a reader that does not know these codes. But no profile can describe
      // the HLG curve (18), and no gamma can describe PQ (16).
      const bool has_gamma = is_srgb || described.curve == ColorSpace::Curve::kPower;
      if (codes[1] == 18 || (profile.empty() && (!has_gamma || codes[1] == 16)))
        refuse_color_space(fmt::format("cICP {}/{}/{}", codes[0], codes[1], codes[2]));
    }
    if (!profile.empty()) return ColorSpace::of_profile(unpack_profile(profile));
    return is_srgb ? ColorSpace() : described.as_meant();
  }
};

}  // namespace

int PngFile::channels() const {
  switch (color) {
    case PngColor::kGreyAlpha: return 2;
    case PngColor::kRgb: return 3;
    case PngColor::kRgba: return 4;
    default: return 1;
  }
}

bool is_animated_png(ByteView bytes) {
  for (std::size_t at = kPngSignature.size();
       at + 8 <= bytes.size() && !has_signature(bytes, "IDAT", at + 4);) {
    if (has_signature(bytes, "acTL", at + 4)) return true;
    at += 12 + std::size_t{ByteReader(bytes.subspan(at)).u32be("chunk")};
  }
  return false;
}

PngFile parse_png(ByteView bytes, const DecodeOptions& options) {
  ByteReader in(bytes);
  if (!is_png(in.take(kPngSignature.size(), "signature"))) throw Error("byte 0: this is not a PNG");
  PngFile file = read_header(read_chunk(in), options);

  ColorClaims claims;
  for (Chunk chunk = read_chunk(in); chunk.type != "IEND"; chunk = read_chunk(in)) {
    if (!chunk.intact) {
      if (chunk.is_critical() ||
          has_word("tRNS cICP iCCP gAMA cHRM eXIf grAb fcTL fdAT pkPS", chunk.type)) {
        throw Error("byte {}: the PNG is damaged: its {} chunk fails its CRC", chunk.offset,
                    excerpt(chunk.type));
      }
      file.warnings.push_back(
          {Warning::Kind::kLeftOut,
           fmt::format("its {} chunk is damaged and was left out", excerpt(chunk.type))});
    } else if (chunk.type == "IDAT") {
      file.data.push_back(chunk.body);
      if (!file.frames.empty()) file.frames.back().data.push_back(chunk.body);
    } else if (chunk.type == "PLTE") {
      file.palette = chunk.body;
    } else if (chunk.type == "tRNS") {
      file.transparency = chunk.body;
    } else if (chunk.type == "grAb" && chunk.body.size() == 8) {
      file.origin = read_origin(chunk.body);
    } else if (chunk.type == "pkPS") {
      file.passes = chunk.body;
    } else if (chunk.type == "alPh") {
      file.is_alpha_map = true;
    } else if (chunk.type == "eXIf") {
      file.orientation = exif_orientation(chunk.body);
    } else if (chunk.type == "fcTL") {
      file.frames.push_back(read_frame_control(chunk.body, file.size));
    } else if (chunk.type == "fdAT" && !file.frames.empty() && chunk.body.size() >= 4) {
      file.frames.back().data.push_back(chunk.body.subspan(4));
    } else if (chunk.is_critical()) {
      throw Error("byte {}: the PNG needs a {} chunk that we do not know", chunk.offset,
                  excerpt(chunk.type));
    } else {
      claims.read(chunk);
    }
  }
  file.color_space = options.color_space.empty()
                         ? ColorSpace::or_refusal([&] { return claims.space(); })
                         : parse_color_space(options.color_space);
  check_tables(file);
  return file;
}

}  // namespace palkiln
