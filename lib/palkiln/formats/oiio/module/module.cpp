// Gets straight-alpha sRGB out of OpenImageIO, from 2.4 on. Its names for colour spaces change from
// release to release, so we go by the file's own fields, its format and its sample type.
#include <algorithm>

#include <OpenImageIO/filesystem.h>
#include <OpenImageIO/imageio.h>

#include "palkiln/base/byte_reader.h"
#include "palkiln/base/limits.h"
#include "palkiln/base/portable_math.h"
#include "palkiln/base/text.h"
#include "palkiln/formats/oiio/module/encoding.h"
#include "palkiln/formats/oiio/module/indexed_tiff.h"
#include "palkiln/formats/oiio/module/layers.h"
#include "palkiln/formats/oiio/module/webp_frame.h"
#include "palkiln/formats/oiio/module_interface.h"
#include "palkiln/formats/pictures/metadata.h"
#include "palkiln/formats/pictures/psd.h"

namespace palkiln {
namespace {

template <class Sample>
constexpr OIIO::TypeDesc::BASETYPE kTypeOf = sizeof(Sample) == 1   ? OIIO::TypeDesc::UINT8
                                             : sizeof(Sample) == 2 ? OIIO::TypeDesc::HALF
                                                                   : OIIO::TypeDesc::FLOAT;

class Decoder {
 public:
  Decoder(const std::string& format, ByteView bytes, const DecodeOptions& options)
      : format_(format),
        bytes_(bytes),
        options_(options),
        memory_(const_cast<std::uint8_t*>(bytes.data()), bytes.size()),
        input_(OIIO::ImageInput::create(format)) {
    if (!input_) throw Error("this OpenImageIO does not read {}: {}", format, OIIO::geterror());
    OIIO::ImageSpec config;
    config["oiio:UnassociatedAlpha"] = 1;
    config["oiio:reorient"] = 0;
    // From memory where it can, since OpenImageIO gives "?" in a name a meaning of its own.
    const bool from_memory = input_->supports("ioproxy") != 0 && input_->set_ioproxy(&memory_);
    check(input_->open(from_memory ? "picture." + format : options.path.generic_string(), first_,
                       config));
  }

  Picture decode() {
    const FileLayer layer = find_layer();
    check(input_->seek_subimage(layer.part, 0));
    const OIIO::ImageSpec spec = input_->spec();
    if (spec.deep || spec.depth > 1)
      throw Error("it holds deep or volume data; expected a flat picture");
    // Colours of eight bits are left to `decode_picture`, which knows the palette.
    const ColorSpace stated = find_color_space(spec);
    const bool is_deep = spec.format != OIIO::TypeDesc::UINT8;
    if (is_deep) space_ = stated;
    const Encoding encoding = encoding_of(spec);
    Picture picture{.is_exposed = encoding.linear || encoding.to_srgb, .is_srgb = is_deep};
    if (std::optional<Picture> indexed = read_indices(spec, layer.part)) {
      picture = std::move(*indexed);
    } else {
      picture.content = read_pixels(spec, layer);
    }
    picture.space = stated;
    turn_upright(spec, picture);
    if (!is_exr() && options_.layer.empty()) picture.page_count = count_frames();
    picture.warnings = warnings_;
    if (picture.page_count > 1) picture.warnings.push_back(frames_warning(picture.page_count));
    return picture;
  }

 private:
  bool is_exr() const { return format_ == "openexr"; }

  // A truncated JPEG reads as a success, with an error set.
  void check(bool succeeded) const {
    if (succeeded && !input_->has_error()) return;
    const std::string message = input_->geterror();
    const auto lines = split(message, "\n");
    throw Error("cannot read it as {}; it may be damaged or cut short{}{}", format_,
                lines.empty() ? "" : ": ", lines.empty() ? "" : lines[0]);
  }

  FileLayer find_layer() {
    if (is_exr()) {
      std::vector<FileLayer> layers;
      for (int part = 0; input_->seek_subimage(part, 0); ++part) {
        const OIIO::ImageSpec& spec = input_->spec();
        const std::string name = spec.get_string_attribute("oiio:subimagename");
        for (FileLayer& layer : layers_by_name(part, name, spec.channelnames))
          layers.push_back(std::move(layer));
      }
      static_cast<void>(input_->geterror());
      return choose_layer(layers, options_.layer);
    }
    const int frame = options_.layer.empty() ? 0 : to_int(options_.layer).value_or(-1);
    if (frame < 0 || !input_->seek_subimage(frame, 0)) {
      // The failed seek has left `input_` unusable, so another decoder counts the frames.
      const int count = Decoder(format_, bytes_, options_).count_frames();
      throw Error("it has no layer \"{}\"; {} can be 0 to {}", options_.layer, Flag("--layer"),
                  count - 1);
    }
    return layer_by_position(frame, input_->spec().nchannels);
  }

  // A Photoshop file has one frame: its first subimage is the merged picture, and the others are
  // its layers.
  int count_frames() {
    int count = 1;
    while (format_ != "psd" && input_->seek_subimage(count, 0)) ++count;
    static_cast<void>(input_->geterror());
    return count;
  }

  std::optional<Picture> read_indices(const OIIO::ImageSpec& spec, int page) const {
    if (format_ != "tiff" || spec.get_int_attribute("tiff:PhotometricInterpretation") != 3)
      return std::nullopt;
    options_.admit(spec.width, spec.height);
    return read_indexed_tiff(bytes_, page);
  }

  // The colour space that the user names; else the one that the file states; else linear light for
  // floats, and sRGB for the rest.
  ColorSpace find_color_space(const OIIO::ImageSpec& spec) {
    if (!options_.color_space.empty()) return parse_color_space(options_.color_space);
    ColorSpace usual =
        is_exr() || spec.format.is_floating_point() ? ColorSpace::linear() : ColorSpace();
    const auto stated = [](const std::optional<ColorSpace>& space, const std::string& name) {
      if (!space) refuse_color_space(name);
      return *space;
    };
    // An EXR's part that states no colour space has that of the first part.
    const OIIO::ImageSpec& header = spec.find_attribute("colorInteropID") != nullptr ||
                                            spec.find_attribute("chromaticities") != nullptr
                                        ? spec
                                        : first_;
    const std::string name = header.get_string_attribute("colorInteropID");
    std::array<float, 8> xy{};
    std::array<int, 4> codes{};
    if (!color_space_named(name) &&
        header.getattribute("chromaticities", OIIO::TypeDesc(OIIO::TypeDesc::FLOAT, 8), xy.data()))
      return ColorSpace::linear({xy[0], xy[1], xy[2], xy[3], xy[4], xy[5], xy[6], xy[7]});
    if (!name.empty()) return stated(color_space_named(name), excerpt(name));
    if (spec.getattribute("CICP", OIIO::TypeDesc(OIIO::TypeDesc::INT, 4), codes.data()) &&
        codes[1] != 2)  // The pixels come as RGB of full range.
      return stated(color_space_of_cicp({codes[0], codes[1], 0, 1}),
                    fmt::format("CICP {}/{}", codes[0], codes[1]));

    ByteView profile = format_ == "webp" ? webp_chunk("ICCP") : ByteView();
    if (const OIIO::ParamValue* stored = spec.find_attribute("ICCProfile"))
      profile = {static_cast<const std::uint8_t*>(stored->data()), stored->type().size()};
    // For CMYK, OpenImageIO gives only a rough RGB and not the inks, so a CMYK profile cannot be
    // applied.
    const bool is_cmyk_psd = format_ == "psd" && is_cmyk_psd_file(bytes_);
    if (is_cmyk_psd) profile = psd_profile(bytes_);
    if (is_cmyk_psd ||
        has_word("CMYK YCbCrK", spec.get_string_attribute(format_ + ":ColorSpace"))) {
      if (!profile.empty()) refuse_color_space("CMYK");
      warnings_.push_back(
          {Warning::Kind::kAssumed,
           "it is CMYK with no profile, so its RGB is a guess; convert it to sRGB"});
    }
    if (!profile.empty()) return ColorSpace::of_profile(profile);

    const std::string curve = spec.get_string_attribute("dpx:Transfer");
    if (format_ == "cineon" || curve == "Printing density" || curve == "Logarithmic")
      return stated({}, "film's log curve");
    if (curve != "Linear") return usual;
    // Blender and FFmpeg mark every DPX "linear", and only mean that it is not logarithmic.
    const std::string software = spec.get_string_attribute("Software");
    if (!software.starts_with("Blender") && !software.starts_with("Lavc"))
      return ColorSpace::linear();
    warnings_.push_back({Warning::Kind::kAssumed,
                         Message::format("it says that it is linear, as Blender and ffmpeg do of "
                                         "any DPX, and was taken as sRGB; {} settles that",
                                         Flag("--input-colorspace"))});
    return usual;
  }

  // The body of a chunk of a WebP, whose metadata older versions of OpenImageIO do not pass on.
  ByteView webp_chunk(std::string_view name) const {
    ByteReader in(bytes_);
    in.seek(12, "chunks");
    while (in.remaining() >= 8) {
      const bool is_wanted = as_text(in.take(4, "chunk")) == name;
      const std::size_t size = in.u32le("chunk");
      const ByteView body = in.take(std::min(size + size % 2, in.remaining()), "chunk");
      if (is_wanted) return body;
    }
    return {};
  }

  void turn_upright(const OIIO::ImageSpec& spec, Picture& picture) const {
    const bool is_webp = format_ == "webp";
    const int orientation = is_webp ? exif_orientation(webp_chunk("EXIF"))
                                    : spec.get_int_attribute("Orientation", kUpright);
    if (IndexedPicture* indexed = picture.indexed()) {
      orient(indexed->texture.image().holes, orientation);
      return orient(indexed->texture.image(), orientation);
    }
    orient(std::get<RgbaImage>(picture.content), orientation);
  }

  Encoding encoding_of(const OIIO::ImageSpec& spec) const {
    const bool says_premultiplied =
        is_exr() || (format_ == "tiff" && spec.get_int_attribute("oiio:UnassociatedAlpha") == 0);
    const bool premultiplied =
        options_.alpha ? options_.alpha == AlphaMode::kPremultiplied : says_premultiplied;
    const bool linear = space_.is_linear() && space_.has_srgb_primaries();
    const double gain = portable::pow(2, options_.exposure);
    return {linear, premultiplied, linear ? static_cast<float>(gain) : 1,
            linear || space_.is_srgb() ? std::nullopt : std::optional(SrgbConverter(space_, gain))};
  }

  RgbaImage read_webp(const OIIO::ImageSpec& spec, const FileLayer& layer) const {
    RgbaImage image(options_.admit(spec.width, spec.height));
    const RgbaImage stored = read_webp_frame(bytes_, layer.part);
    if (stored.size() != image.size()) throw Error("the WebP is damaged: it states two sizes");
    PixelEncoder<std::uint8_t>(encoding_of(spec), 4, {0, 1, 2, 3})
        .encode_row(reinterpret_cast<const std::uint8_t*>(stored.pixels.data()), image.pixels);
    image.has_alpha = layer.channels[3] >= 0;
    return image;
  }

  RgbaImage read_pixels(const OIIO::ImageSpec& spec, const FileLayer& layer) {
    if (format_ == "webp") return read_webp(spec, layer);
    const auto all_are = [&](OIIO::TypeDesc type) {
      return std::ranges::all_of(layer.channels, [&](int channel) {
        return channel < 0 || spec.channelformat(channel) == type;
      });
    };
    if (all_are(kTypeOf<std::uint8_t>)) return read_samples<std::uint8_t>(spec, layer);
    if (all_are(kTypeOf<Half>)) return read_samples<Half>(spec, layer);
    return read_samples<float>(spec, layer);
  }

  template <class Sample>
  RgbaImage read_samples(const OIIO::ImageSpec& spec, const FileLayer& layer) {
    // An EXR's data window lies anywhere in its display window, which is the picture.
    const bool windowed = is_exr();
    const Size size = options_.admit(windowed ? spec.full_width : spec.width,
                                     windowed ? spec.full_height : spec.height);
    check_picture_size(spec.width, spec.height);
    const std::int64_t left = windowed ? std::int64_t{spec.x} - spec.full_x : 0;
    const std::int64_t top = windowed ? std::int64_t{spec.y} - spec.full_y : 0;

    const auto [r, g, b, a] = layer.channels;
    const int first = std::min({r, g, b, a < 0 ? r : a});
    const int count = std::max({r, g, b, a}) + 1 - first;
    const int band = spec.tile_height > 0 ? std::min(spec.tile_height, spec.height) : 64;
    std::vector<Sample> samples(Size{spec.width, band}.area() * count);
    const PixelEncoder<Sample> encoder(encoding_of(spec), count,
                                       {r - first, g - first, b - first, a < 0 ? -1 : a - first});
    const std::int64_t x = std::max<std::int64_t>(0, -left);
    const std::int64_t width = std::min<std::int64_t>(spec.width, size.width - left) - x;

    RgbaImage image(size);
    image.has_alpha = a >= 0 || Size{spec.width, spec.height} != size;
    for (int y0 = 0; y0 < spec.height; y0 += band) {
      const int y1 = std::min(y0 + band, spec.height);
      read_band(spec, layer.part, {0, y0, spec.width, y1 - y0}, first, count, samples.data());
      for (std::int64_t y = std::max<std::int64_t>(y0, -top);
           width > 0 && y < y1 && y + top < size.height; ++y) {
        encoder.encode_row(&samples[((y - y0) * spec.width + x) * count],
                           image.row(static_cast<int>(y + top)).subspan(x + left, width));
      }
    }
    return image;
  }

  template <class Sample>
  void read_band(const OIIO::ImageSpec& spec, int part, Rect band, int first, int count,
                 Sample* samples) {
    const int y0 = spec.y + band.y;
    const int y1 = spec.y + band.bottom();
    if (spec.tile_width > 0) {
      check(input_->read_tiles(part, 0, spec.x, spec.x + spec.width, y0, y1, 0, 1, first,
                               first + count, kTypeOf<Sample>, samples));
    } else {
      check(input_->read_scanlines(part, 0, y0, y1, 0, first, first + count, kTypeOf<Sample>,
                                   samples));
    }
  }

  std::string format_;
  ByteView bytes_;
  const DecodeOptions& options_;
  OIIO::Filesystem::IOMemReader memory_;
  OIIO::ImageInput::unique_ptr input_;
  OIIO::ImageSpec first_;
  ColorSpace space_;
  Warnings warnings_;
};

}  // namespace

const char* palkiln_oiio_version() noexcept {
  static const std::string kVersion = module_version();
  return kVersion.c_str();
}

void palkiln_oiio_read(const std::string& format, ByteView bytes, const DecodeOptions& options,
                       ModuleResult& result) noexcept {
  try {
    // Our threads already have a file each.
    [[maybe_unused]] static const bool kSingleThreaded =
        OIIO::attribute("threads", 1) && OIIO::attribute("exr_threads", -1);
    result.picture = Decoder(format, bytes, options).decode();
  } catch (const std::bad_alloc&) {
    result.lacks_memory = true;
  } catch (const Error& error) {
    result.error = error.message();
  } catch (const std::exception& error) {
    result.error = fmt::format("cannot read it as {}: {}", format, error.what());
  } catch (...) {
    result.error = fmt::format("cannot read it as {}", format);
  }
}

}  // namespace palkiln
