#include "palkiln/formats/provenance.h"

#include <algorithm>
#include <array>

#include "palkiln/formats/picture_formats.h"

namespace palkiln {
namespace {

using namespace std::string_view_literals;

// Our name, as the formats that have room for it bear it near their start.
constexpr auto kMarks =
    std::to_array({"Software\0palkiln "sv, "KTXwriter\0palkiln"sv, "/* Made by palkiln. */"sv,
                   "<title>palkiln compare</title>"sv, "TITLE \"palkiln\"\n"sv});
constexpr std::size_t kMarkedWithin = 1024;

bool bears_our_name(std::string_view text) {
  const auto holds = [](std::string_view part, std::string_view mark) {
    return part.find(mark) != std::string_view::npos;
  };
  return std::ranges::any_of(
             kMarks,
             [&](std::string_view mark) { return holds(text.substr(0, kMarkedWithin), mark); }) ||
         (text.starts_with('{') && holds(text, R"("app": "palkiln")"));
}

// Encoders differ in their chunks, their headers and how they compress, so a picture that anyone
// has saved again no longer comes out of ours with the same bytes.
bool is_our_encoding(const PictureFormat& format, ByteView bytes) {
  Picture picture = format.decode(bytes, {});
  IndexedPicture* indexed = picture.indexed();
  if (indexed == nullptr) {
    return format.encode_rgba != nullptr &&
           std::ranges::equal(bytes,
                              format.encode_rgba({{appearance(std::move(picture), {})}}, {}));
  }
  Palette palette;
  for (const Rgba8 color : indexed->colors) {
    if (color.a == 0) indexed->key = palette.size();
    palette.colors.push_back(color.rgb());
  }
  IndexedImage& image = indexed->texture.image();
  if (indexed->key) image = with_key(std::move(image), *indexed->key);
  return std::ranges::equal(bytes, format.encode(indexed->texture, palette, {}));
}

// Editors carry a PNG's text along, so on a picture that people draw on our name proves nothing.
bool is_edited_index_png(ByteView bytes) try {
  if (as_text(bytes).substr(0, kMarkedWithin).find("Software\0palkiln convert"sv) ==
      std::string_view::npos)
    return false;
  const PictureFormat& format = picture_format_named("index-png");
  return !std::ranges::equal(bytes,
                             format.encode(format.decode(bytes, {}).indexed()->texture, {}, {}));
} catch (const Error&) {
  return true;
}

}  // namespace

Maker maker_of(ByteView bytes) {
  if (is_edited_index_png(bytes)) return Maker::kSomeoneElse;
  if (bears_our_name(as_text(bytes))) return Maker::kPalkiln;
  const std::string name = recognize_picture(bytes, {});
  const auto formats = picture_formats();
  const auto format = std::ranges::find(formats, name, &PictureFormat::name);
  if (name.empty() || (format != formats.end() && format->engine)) return Maker::kUnknown;
  if (format == formats.end() || format->encode == nullptr) return Maker::kSomeoneElse;
  try {
    return !format->is_source || is_our_encoding(*format, bytes) ? Maker::kPalkiln
                                                                 : Maker::kSomeoneElse;
  } catch (const Error&) {
    return Maker::kUnknown;
  }
}

}  // namespace palkiln
