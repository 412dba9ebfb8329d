// Decodes a picture of any format in the table, and chooses among its frames and layers.

#include <algorithm>

#include "palkiln/base/portable_math.h"
#include "palkiln/base/text.h"
#include "palkiln/color/color_space.h"
#include "palkiln/formats/meant_numbers.h"
#include "palkiln/formats/oiio/oiio.h"
#include "palkiln/formats/picture_formats.h"
#include "palkiln/formats/unread_formats.h"
#include "palkiln/values.h"

namespace palkiln {
namespace {

int parse_layer(const std::string& name, int count) {
  const int layer = to_int(name).value_or(-1);
  if (layer >= 0 && layer < count) return layer;
  throw Error("it has no layer \"{}\"; {} can be 0{}", name, Flag("--layer"),
              count > 1 ? fmt::format(" to {}", count - 1) : "");
}

void keep_layer(Picture& picture, const std::string& name) {
  IndexedPicture* indexed = picture.indexed();
  const int count = indexed != nullptr ? indexed->texture.layer_count() : 1;
  const int layer = parse_layer(name, count);
  if (count == 1) return;
  const std::optional<Point> origin = indexed->texture.image().origin;
  for (auto& level : indexed->texture.levels) level = {std::move(level[layer])};
  indexed->texture.image().origin = origin;
}

Picture chosen_frame(const Animation& animation, const std::string& layer) {
  if (!layer.empty() && !animation.has_taken_layer)
    return animation.frame(parse_layer(layer, animation.frame_count()));
  Picture picture = animation.frame(0);
  if (animation.frame_count() > 1)
    picture.warnings.push_back(frames_warning(animation.frame_count()));
  return picture;
}

// A decoder of more than eight bits converts the colours itself, before it rounds them.
Picture in_srgb(Picture picture, const DecodeOptions& options) {
  const bool is_named = !options.color_space.empty();
  const ColorSpace space = is_named ? parse_color_space(options.color_space) : picture.space;
  picture.space = {};
  if (picture.is_srgb || space.is_srgb()) return picture;
  const bool is_by_number = !is_named && is_painted_by_number(picture, options);
  const std::span<Rgba8> colors = colors_in(picture);
  const ExactColors is_exact(options);
  if (is_by_number && (options.keeps_numbers || picture.indexed() != nullptr || space.refusal ||
                       std::ranges::all_of(colors, is_exact)))
    return picture;

  picture.passes.reset();  // They are in sRGB, and the user has said that the render is not.
  picture.is_exposed = picture.indexed() == nullptr && !is_by_number;
  const SrgbConverter to_srgb(space, picture.is_exposed ? portable::pow(2, options.exposure) : 1);
  const KeyColors is_key(options, colors);
  for (Rgba8& color : colors) {
    if (!is_key(color) && !(is_by_number && is_exact(color))) color = to_srgb(color);
  }
  return picture;
}

// Decodes through OpenImageIO. A picture of more than eight bits has its colour profile applied as
// it is read. So it is read a second time without the profile, to see whether it was painted in the
// palette's exact colours, and where its keys are.
Picture decode_foreign(ByteView bytes, const DecodeOptions& options) {
  Picture picture = decode_with_oiio(bytes, options);
  if (!picture.is_srgb || !picture.space.profile) return picture;
  DecodeOptions unconverted = options;
  unconverted.color_space = "srgb";
  unconverted.on_size = {};
  Picture stored = decode_with_oiio(bytes, unconverted);
  stored.space = picture.space;
  stored.is_srgb = false;
  if (is_painted_by_number(stored, options)) return stored;
  restore_keys(colors_in(stored), colors_in(picture), options);
  return picture;
}

// Null for a format that OpenImageIO reads. Throws Error if `bytes` are no picture that we read.
const PictureFormat* reader_of(ByteView bytes, const DecodeOptions& options) {
  if (bytes.empty()) throw Error("the file is empty; expected a picture");
  const std::string name = recognize_picture(bytes, options);
  if (name.empty()) {
    if (const std::string why = why_unread(bytes, options.path); !why.empty())
      throw Error("{}", why);
    throw Error(
        "this is not a picture in a format that palkiln can tell; it starts with \"{}\". For bare "
        "indices, give {} and {}",
        excerpt(as_text(bytes).substr(0, 16)), Flag("--input-format"), Flag("--input-size"));
  }
  const PictureFormat* format = find_format(name);
  if (!options.format.empty() && (format == nullptr || !format->is_read()))
    throw UsageError("there is no picture format named \"{}\" to read", name);
  return format;
}

std::optional<Animation> animation_in(ByteView bytes, const PictureFormat* format,
                                      const DecodeOptions& options) {
  return format != nullptr && format->animate != nullptr ? format->animate(bytes, options)
                                                         : std::nullopt;
}

}  // namespace

DecodeOptions decode_options(const ConvertOptions& options, const Palette& palette,
                             const PaletteHistory* history) {
  DecodeOptions result{read_options(options), options.exposure};
  result.color_key = options.color_key;
  result.palette = &palette;
  result.history = history;
  return result;
}

Picture decode_picture(ByteView bytes, const DecodeOptions& options) {
  const PictureFormat* format = reader_of(bytes, options);
  if (format == nullptr) return in_srgb(decode_foreign(bytes, options), options);
  if (const std::optional<Animation> animation = animation_in(bytes, format, options))
    return in_srgb(chosen_frame(*animation, options.layer), options);
  Picture picture = format->decode(bytes, options);
  if (!options.layer.empty()) keep_layer(picture, options.layer);
  return in_srgb(std::move(picture), options);
}

Animation open_frames(ByteView bytes, const DecodeOptions& options) {
  std::optional<Animation> animation = animation_in(bytes, reader_of(bytes, options), options);
  if (animation && (options.layer.empty() || animation->has_taken_layer)) {
    animation->frame = [frame = animation->frame, options](int number) {
      return in_srgb(frame(number), options);
    };
    return *animation;
  }
  DecodeOptions lazy = options;
  lazy.may_stream = true;
  const Picture first = decode_picture(bytes, lazy);
  const int count = std::max(
      first.page_count, first.indexed() != nullptr ? first.indexed()->texture.layer_count() : 1);
  const auto page = [bytes, chosen = options, count](int number) mutable {
    if (count > 1) chosen.layer = std::to_string(number);
    return decode_picture(bytes, chosen);
  };
  return {.size = first.size(),
          .milliseconds = std::vector(count, 0),
          .frame = page,
          .is_still = count == 1};
}

}  // namespace palkiln
