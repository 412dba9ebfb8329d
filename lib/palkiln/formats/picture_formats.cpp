#include "palkiln/formats/picture_formats.h"

#include <algorithm>
#include <array>

#include "palkiln/base/error.h"
#include "palkiln/base/text.h"
#include "palkiln/formats/bmp.h"
#include "palkiln/formats/oiio.h"
#include "palkiln/formats/pcx.h"
#include "palkiln/formats/png.h"
#include "palkiln/formats/raw.h"
#include "palkiln/formats/tex.h"

namespace palkiln {
namespace {

Bytes write_png(const Texture& texture, const Palette& palette, const WriteOptions& /*options*/) {
  return encode_png(texture.image(), palette);
}

Bytes write_pcx(const Texture& texture, const Palette& palette, const WriteOptions& /*options*/) {
  return encode_pcx(texture.image(), palette);
}

Bytes write_raw(const Texture& texture, const Palette& /*palette*/, const WriteOptions& options) {
  return encode_raw(texture, options);
}

constexpr auto kFormats = std::to_array<PictureFormat>({
    {.name = "tex",
     .extensions = ".tex",
     .recognizes = is_tex,
     .decode = decode_tex,
     .encode = encode_tex,
     .holds_levels = true,
     .holds_columns = true},
    {.name = "png",
     .extensions = ".png",
     .recognizes = is_png,
     .decode = decode_png,
     .encode = write_png},
    {.name = "pcx",
     .extensions = ".pcx",
     .recognizes = is_pcx,
     .decode = decode_pcx,
     .encode = write_pcx},
    {.name = "indexed-bmp",
     .extensions = ".bmp",
     .recognizes = is_indexed_bmp,
     .decode = decode_indexed_bmp},
    {.name = "raw",
     .extensions = ".raw .bin",
     .encode = write_raw,
     .holds_levels = true,
     .holds_columns = true},
});

bool has_extension(const PictureFormat& format, std::string_view extension) {
  return std::ranges::count(split(format.extensions, " "), extension) != 0;
}

void keep_layer(Picture& picture, const std::string& name) {
  auto* indexed = std::get_if<IndexedPicture>(&picture.content);
  const int count = indexed != nullptr ? indexed->texture.layer_count() : 1;
  const int layer = to_int(name).value_or(-1);
  if (layer < 0 || layer >= count) {
    throw Error("it has no layer \"{}\"; --layer can be 0{}", name,
                count > 1 ? fmt::format(" to {}", count - 1) : "");
  }
  if (count == 1) return;
  const std::optional<Point> origin = indexed->texture.image().origin;
  for (auto& level : indexed->texture.levels) level = {std::move(level[layer])};
  indexed->texture.image().origin = origin;
  indexed->palette_crc = 0;  // It was that of all the layers.
}

const PictureFormat* find_format(std::string_view name) {
  const auto* format = std::ranges::find(kFormats, name, &PictureFormat::name);
  return format == kFormats.end() ? nullptr : format;
}

}  // namespace

std::span<const PictureFormat> picture_formats() { return kFormats; }

const PictureFormat& picture_format_named(std::string_view name) {
  if (const PictureFormat* format = find_format(name)) return *format;
  throw UsageError("there is no picture format named \"{}\"", name);
}

const PictureFormat& picture_format_for(const Path& path) {
  std::vector<std::string> all;
  std::vector<std::string> fitting;
  for (const PictureFormat& format : kFormats) {
    if (format.encode == nullptr) continue;
    all.emplace_back(format.name);
    if (has_extension(format, extension_of(path))) fitting.emplace_back(format.name);
  }
  if (fitting.size() == 1) return picture_format_named(fitting[0]);
  throw UsageError("{}: the extension does not tell which format to write; give --format {}",
                   path.string(), join_choices(fitting.empty() ? all : fitting));
}

bool has_picture_extension(const Path& path) {
  const std::string extension = extension_of(path);
  const auto reads_it = [&](const PictureFormat& format) {
    return format.recognizes != nullptr && has_extension(format, extension);
  };
  return std::ranges::any_of(kFormats, reads_it) || is_oiio_extension(extension);
}

std::string recognize_picture(ByteView bytes, const ReadOptions& options) {
  if (!options.format.empty()) return options.format;
  for (const PictureFormat& format : kFormats) {
    if (format.recognizes != nullptr && format.recognizes(bytes)) return std::string(format.name);
  }
  return oiio_format_of(bytes, options.path);
}

Picture decode_picture(ByteView bytes, const ReadOptions& options) {
  if (bytes.empty()) throw Error("the file is empty; expected a picture");
  const std::string name = recognize_picture(bytes, options);
  if (name.empty()) {
    throw Error("this is not a picture in a format that palkiln reads; it starts with \"{}\"",
                excerpt(as_text(bytes).substr(0, 16)));
  }
  const PictureFormat* format = find_format(name);
  if (format == nullptr) return decode_with_oiio(bytes, options);
  Picture picture = format->decode(bytes, options);
  if (!options.layer.empty()) keep_layer(picture, options.layer);
  return picture;
}

void check_write_options(const PictureFormat& format, const WriteOptions& options) {
  if (options.column_major && !format.holds_columns) {
    throw UsageError("--column-major does not apply to the format {}", format.name);
  }
  if (options.raw_header != RawHeader::kNone && format.name != "raw") {
    throw UsageError("--raw-header does not apply to the format {}; add --format raw", format.name);
  }
}

Bytes encode_picture(const PictureFormat& format, const Texture& texture, const Palette& palette,
                     const WriteOptions& options) {
  if (std::ranges::any_of(texture.levels[0],
                          [](const IndexedImage& layer) { return !layer.holes.empty(); })) {
    throw Error(
        "it has transparent pixels, and the palette has no transparent index for them; choose one "
        "with --transparent N");
  }
  return format.encode(texture, palette, options);
}

}  // namespace palkiln
