#include "palkiln/formats/pictures/metadata.h"

#include <optional>

#include "palkiln/base/byte_reader.h"

namespace palkiln {
namespace {

// An ICC profile is a header of 128 bytes, a count, and for each tag its name, offset and size.
ByteReader find_tag(ByteView profile, std::string_view name) {
  ByteReader in(profile);
  in.seek(128, "tags");
  for (std::uint32_t count = in.u32be("tags"); count > 0; --count) {
    const bool is_wanted = as_text(in.take(4, "tag")) == name;
    const std::uint32_t offset = in.u32be("tag");
    const std::uint32_t size = in.u32be("tag");
    if (!is_wanted) continue;
    in.seek(offset, "tag");
    return ByteReader(in.take(size, "tag"));
  }
  throw Error("the profile has no {} tag", name);
}

double read_fixed(ByteReader& in) { return in.i32be("number") / 65536.0; }

bool has_primary(ByteView profile, std::string_view tag, double x, double y) {
  ByteReader in = find_tag(profile, tag);
  in.take(8, "tag");
  return std::abs(read_fixed(in) - x) < 0.01 && std::abs(read_fixed(in) - y) < 0.01;
}

// A curve is a formula that starts with its exponent, or a count of 0 (linear), 1 (an exponent) or
// more (a look-up table).
bool has_srgb_curve(ByteView profile, std::string_view tag) {
  ByteReader in = find_tag(profile, tag);
  const bool is_formula = as_text(in.take(8, "curve")).starts_with("para");
  const std::size_t count = in.u32be("curve");
  if (!is_formula && count > 1) {
    in.take(count / 2 * 2, "curve");
    return std::abs(in.u16be("curve") / 65535.0 - 0.22) < 0.03;
  }
  const double exponent = is_formula ? read_fixed(in) : count == 0 ? 1 : in.u16be("curve") / 256.0;
  return exponent > 2.1 && exponent < 2.5;
}

// A TIFF is "II" or "MM", 42, and the offset of a directory; there a count, and for each entry a
// u16 tag, a u16 type, a u32 count and the value. Returns the first two bytes of the value of
// `tag`.
std::optional<int> find_tiff_tag(ByteView tiff, int tag) {
  ByteReader in(tiff);
  const bool is_big = in.take(4, "header")[0] == 'M';
  const auto u16 = [&] { return is_big ? in.u16be("entry") : in.u16le("entry"); };
  in.seek(is_big ? in.u32be("offset") : in.u32le("offset"), "directory");
  for (int count = u16(); count > 0; --count) {
    const bool is_wanted = u16() == tag;
    in.take(6, "entry");
    const int value = u16();
    if (is_wanted) return value;
    in.take(2, "entry");
  }
  return std::nullopt;
}

}  // namespace

int exif_orientation(ByteView exif) try {
  constexpr int kOrientationTag = 0x112;
  const ByteView tiff = has_signature(exif, "Exif") && exif.size() > 6 ? exif.subspan(6) : exif;
  const int value = find_tiff_tag(tiff, kOrientationTag).value_or(kUpright);
  return value >= 1 && value <= 8 ? value : kUpright;
} catch (const Error&) {
  return kUpright;  // Viewers, too, show the picture as it is stored.
}

bool is_tiff_without_depth(ByteView bytes) try {
  using namespace std::string_view_literals;
  constexpr int kBitsPerSampleTag = 0x102;
  return (has_signature(bytes, "II*\0"sv) || has_signature(bytes, "MM\0*"sv)) &&
         !find_tiff_tag(bytes, kBitsPerSampleTag);
} catch (const Error&) {
  return false;  // Its reader will say what is wrong with it.
}

bool is_srgb_profile(ByteView profile) try {
  if (has_signature(profile, "GRAY", 16)) return has_srgb_curve(profile, "kTRC");
  return has_primary(profile, "rXYZ", 0.4361, 0.2225) &&
         has_primary(profile, "gXYZ", 0.3851, 0.7169) && has_srgb_curve(profile, "rTRC");
} catch (const Error&) {
  return false;
}

}  // namespace palkiln
