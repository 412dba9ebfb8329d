#include "palkiln/formats/pictures/metadata.h"

#include <optional>

#include "palkiln/base/byte_reader.h"

namespace palkiln {
namespace {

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

}  // namespace palkiln
