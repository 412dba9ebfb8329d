#include "palkiln/formats/picture_formats.h"

#include <algorithm>
#include <array>

#include "palkiln/base/lists.h"
#include "palkiln/base/text.h"
#include "palkiln/formats/aseprite/aseprite_file.h"
#include "palkiln/formats/aseprite/aseprite_picture.h"
#include "palkiln/formats/c_source.h"
#include "palkiln/formats/engines/art.h"
#include "palkiln/formats/engines/doom_picture.h"
#include "palkiln/formats/engines/quake_picture.h"
#include "palkiln/formats/oiio/oiio.h"
#include "palkiln/formats/pictures/bmp.h"
#include "palkiln/formats/pictures/gif.h"
#include "palkiln/formats/pictures/ktx2.h"
#include "palkiln/formats/pictures/lbm.h"
#include "palkiln/formats/pictures/open_raster.h"
#include "palkiln/formats/pictures/pcx.h"
#include "palkiln/formats/pictures/psd.h"
#include "palkiln/formats/pictures/raw.h"
#include "palkiln/formats/pictures/tex.h"
#include "palkiln/formats/pictures/tga.h"
#include "palkiln/formats/png/png.h"
#include "palkiln/formats/zip.h"
#include "palkiln/values.h"

namespace palkiln {
namespace {

Bytes write_tex(const Texture& texture, const Palette& palette, const EncodeOptions& options) {
  return encode_tex(texture, palette, options);
}

Bytes write_png(const Texture& texture, const Palette& palette, const EncodeOptions& /*options*/) {
  return encode_png(texture.image(), palette);
}

Bytes write_index_png(const Texture& texture, const Palette& /*palette*/,
                      const EncodeOptions& /*options*/) {
  return encode_index_png(texture.image());
}

Bytes write_rgba_png(const RgbaLevels& levels, const EncodeOptions& /*options*/) {
  return encode_png(levels[0][0]);
}

Bytes write_ktx2(const Texture& texture, const Palette& /*palette*/, const EncodeOptions& options) {
  return encode_ktx2(texture, options.is_array || texture.layer_count() > 1);
}

Bytes write_rgba_ktx2(const RgbaLevels& levels, const EncodeOptions& options) {
  return encode_ktx2(levels, options.is_array);
}

Bytes write_pcx(const Texture& texture, const Palette& palette, const EncodeOptions& /*options*/) {
  return encode_pcx(texture.image(), palette);
}

Bytes write_raw(const Texture& texture, const Palette& /*palette*/, const EncodeOptions& options) {
  return encode_raw(texture, options);
}

Bytes write_qpic(const Texture& texture, const Palette& /*palette*/,
                 const EncodeOptions& /*options*/) {
  return encode_qpic(texture.image());
}

Bytes write_patch(const Texture& texture, const Palette& /*palette*/,
                  const EncodeOptions& options) {
  return encode_doom_patch(texture.image(), options.tall_patches);
}

Bytes write_flat(const Texture& texture, const Palette& /*palette*/, const EncodeOptions& options) {
  return encode_doom_flat(texture.image(), options.engine);
}

Bytes write_art(const Texture& texture, const Palette& /*palette*/, const EncodeOptions& options) {
  return encode_art(texture.image(), options);
}

Bytes write_c(const Texture& texture, const Palette& /*palette*/, const EncodeOptions& options) {
  const IndexedImage& image = texture.image();
  const Point origin = image.origin.value_or(Point{});
  return encode_c_array(encode_raw(texture, options), options.path, "indices",
                        {{"WIDTH", image.width},
                         {"HEIGHT", image.height},
                         {"LEVELS", texture.level_count()},
                         {"LAYERS", texture.layer_count()},
                         {"ORIGIN_X", origin.x},
                         {"ORIGIN_Y", origin.y},
                         {"TRANSPARENT", image.transparent ? *image.transparent : -1}},
                        options.symbol);
}

// Where several formats would do, the first is taken.
constexpr auto kFormats = std::to_array<PictureFormat>({
    {.name = "tex",
     .extensions = ".tex",
     .recognizes = is_tex,
     .decode = decode_tex,
     .encode = write_tex,
     .holds_levels = true,
     .holds_columns = true,
     .is_page = true,
     .holds_origin = true},
    {.name = "png",
     .extensions = ".png .apng",
     .recognizes = is_png,
     .decode = decode_png,
     .animate = open_animated_png,
     .encode = write_png,
     .encode_rgba = write_rgba_png,
     .is_page = true,
     .is_export = true,
     .holds_origin = true},
    {.name = "index-png",
     .extensions = ".png",
     .decode = decode_index_png,
     .encode = write_index_png,
     .holes = HoleStyle::kPalettesKey,
     .needs_naming = true,
     .holds_origin = true},
    {.name = "pcx",
     .extensions = ".pcx",
     .recognizes = is_pcx,
     .decode = decode_pcx,
     .encode = write_pcx,
     .holes = HoleStyle::kPalettesKey,
     .is_export = true},
    {.name = "indexed-bmp",
     .extensions = ".bmp",
     .recognizes = is_indexed_bmp,
     .decode = decode_bmp},
    {.name = "bmp", .extensions = ".bmp", .recognizes = is_bmp, .decode = decode_bmp},
    {.name = "targa", .extensions = ".tga", .resembles = looks_like_tga, .decode = decode_tga},
    {.name = "gif", .extensions = ".gif", .recognizes = is_gif, .animate = open_gif},
    {.name = "indexed-psd",
     .extensions = ".psd",
     .recognizes = is_indexed_psd,
     .decode = decode_indexed_psd},
    {.name = "lbm",
     .extensions = ".lbm .ilbm .bbm",
     .recognizes = is_lbm,
     .decode = decode_lbm,
     .is_working_file = true},
    {.name = "aseprite",
     .extensions = ".aseprite .ase",
     .recognizes = is_aseprite_sprite,
     .animate = open_aseprite,
     .is_working_file = true},
    {.name = "openraster",
     .extensions = ".ora",
     .recognizes = is_open_raster,
     .fits = is_zip,
     .decode = decode_merged_picture,
     .is_working_file = true},
    {.name = "krita",
     .extensions = ".kra .krz",
     .recognizes = is_krita,
     .fits = is_zip,
     .decode = decode_merged_picture,
     .is_working_file = true},
    {.name = "qpic",
     .extensions = ".lmp",
     .recognizes = is_qpic,
     .decode = decode_qpic,
     .encode = write_qpic,
     .holes = HoleStyle::kQuakeKey,
     .is_unlit = true,
     .engine = Engine::kQuake},
    {.name = "miptex", .extensions = ".mip", .decode = decode_miptex},
    {.name = "doom-patch",
     .extensions = ".lmp",
     .recognizes = is_doom_patch,
     .decode = decode_doom_patch,
     .encode = write_patch,
     .holes = HoleStyle::kNoKey,
     .can_be_tall = true,
     .holds_origin = true,
     .usual_origin = Anchor::kBottomCenter,
     .engine = Engine::kDoom},
    {.name = "doom-flat",
     .extensions = ".lmp .flat",
     .fits = fits_doom_flat,
     .decode = decode_doom_flat,
     .encode = write_flat,
     .holes = HoleStyle::kNoKey,
     .engine = Engine::kDoom},
    {.name = "art",
     .extensions = ".art",
     .fits = is_art,
     .decode = decode_art,
     .encode = write_art,
     .gather = gather_art,
     .holes = HoleStyle::kQuakeKey,
     .holds_origin = true,
     .engine = Engine::kBuild},
    {.name = "c",
     .extensions = ".h .c",
     .encode = write_c,
     .holds_levels = true,
     .holds_columns = true,
     .holds_origin = true,
     .has_symbols = true},
    {.name = "raw",
     .extensions = ".raw .bin",
     .decode = decode_raw,
     .encode = write_raw,
     .holes = HoleStyle::kPalettesKey,
     .holds_levels = true,
     .holds_columns = true,
     .is_bare = true},
    {.name = "ktx2",
     .extensions = ".ktx2",
     .encode = write_ktx2,
     .encode_rgba = write_rgba_ktx2,
     .holes = HoleStyle::kPalettesKey,
     .holds_levels = true,
     .is_page = true},
});

// True of the format that the user names, or else of bare indices if a size is given for them.
bool is_asked_for(const PictureFormat& format, const ReadOptions& read) {
  return read.format.empty() ? format.is_bare && read.size : format.name == read.format;
}

bool has_extension(const PictureFormat& format, std::string_view extension) {
  return has_word(format.extensions, extension);
}

}  // namespace

std::span<const PictureFormat> picture_formats() { return kFormats; }

const PictureFormat* find_format(std::string_view name) {
  const auto format = std::ranges::find(kFormats, name, &PictureFormat::name);
  return format == kFormats.end() ? nullptr : &*format;
}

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
    if (!format.needs_naming && has_extension(format, extension_of(path)))
      fitting.emplace_back(format.name);
  }
  if (fitting.size() == 1) return picture_format_named(fitting[0]);
  throw UsageError("{}: the extension does not tell which format to write; give {}",
                   path.generic_string(),
                   flag_with_choices("--format", fitting.empty() ? all : fitting));
}

std::vector<std::string> picture_format_names(bool (*test)(const PictureFormat&)) {
  std::vector<std::string> names;
  for (const PictureFormat& format : kFormats) {
    if (test(format)) names.emplace_back(format.name);
  }
  return names;
}

const PictureFormat& first_picture_format(const std::function<bool(const PictureFormat&)>& test) {
  return *std::ranges::find_if(kFormats, test);
}

bool has_picture_extension(const Path& path, const ReadOptions& read) {
  const std::string extension = extension_of(path);
  const auto reads_it = [&](const PictureFormat& format) {
    return (format.recognizes != nullptr || format.resembles != nullptr ||
            is_asked_for(format, read)) &&
           has_extension(format, extension);
  };
  return std::ranges::any_of(kFormats, reads_it) || is_oiio_extension(extension);
}

std::string recognize_picture(ByteView bytes, const DecodeOptions& options) {
  if (!options.format.empty()) return options.format;
  for (const PictureFormat& format : kFormats) {
    if (format.recognizes != nullptr && format.recognizes(bytes)) return std::string(format.name);
  }
  for (const PictureFormat& format : kFormats) {
    if (is_asked_for(format, options)) return std::string(format.name);
  }
  for (const PictureFormat& format : kFormats) {
    if (format.fits != nullptr && has_extension(format, extension_of(options.path)) &&
        format.fits(bytes))
      return std::string(format.name);
  }
  if (std::string name = oiio_format_of(bytes, options.path); !name.empty()) return name;
  for (const PictureFormat& format : kFormats) {
    if (format.resembles != nullptr &&
        (format.resembles(bytes) || has_extension(format, extension_of(options.path))))
      return std::string(format.name);
  }
  return {};
}

void check_write_options(const PictureFormat& format, const WriteOptions& options) {
  if (options.column_major && !format.holds_columns) {
    throw UsageError("{} does not apply to the format {}", Flag("--column-major"), format.name);
  }
  if (options.tall_patches && !format.can_be_tall)
    throw UsageError("{} does not apply to the format {}", Flag("--tall-patches"), format.name);
  if (options.centered && format.engine != Engine::kBuild)
    throw UsageError("{} does not apply to the format {}", Flag("--centered"), format.name);
  if (options.raw_header != RawHeader::kNone && !format.is_bare) {
    throw UsageError("{} does not apply to the format {}; add {}", Flag("--raw-header"),
                     format.name, Flag("--format", "raw"));
  }
}

Bytes encode_picture(const PictureFormat& format, Texture texture, const Palette& palette,
                     const KeyWish& key, const EncodeOptions& options, Warnings& warnings) {
  append(warnings, apply_key(texture, palette, key, format.holes));
  return format.encode(texture, palette, options);
}

}  // namespace palkiln
