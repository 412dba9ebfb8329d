#include <memory>

#include "palkiln/base/context.h"
#include "palkiln/base/limits.h"
#include "palkiln/formats/picture_formats.h"
#include "palkiln/palkiln.h"
#include "palkiln/pipeline/baker.h"
#include "palkiln/pipeline/palette_source.h"

namespace palkiln {

Palette open_palette(const Path& path_or_name, std::optional<Engine> engine) {
  return load_palette({.palette = path_or_name, .engine = engine}).palette;
}

RgbaImage open_image(const Path& path, const Palette& palette) {
  FromFile<Picture> file = load_picture({path});
  if (palette.colors.empty()) in_context(path.string(), [&] { require_colors(file.content); });
  return appearance(std::move(file.content), palette);
}

void save_texture(const Path& path, const Texture& texture, const Palette& palette,
                  std::string_view format) {
  const PictureFormat& chosen =
      format.empty() ? picture_format_for(path) : picture_format_named(format);
  if (chosen.encode == nullptr) throw UsageError("the format {} can only be read", chosen.name);
  if (texture.levels.empty() || texture.layer_count() == 0)
    throw UsageError("the texture holds no picture");
  check_picture_size(texture.image().width, texture.image().height);
  in_context(path.string(), [&] {
    write_file_atomically(path, encode_picture(chosen, texture, palette, {.path = path}));
  });
}

struct Converter::State : Baker {
  using Baker::Baker;
};

Converter::Converter(Palette palette, const QuantizeOptions& options)
    : state_(std::make_shared<State>(std::move(palette), BakeOptions{.quantize = options})) {}

IndexedImage Converter::convert(const RgbaImage& image) const {
  check_picture_size(image.width, image.height);
  return state_->quantizer().quantize(image);
}

Texture Converter::convert_file(const Path& path, std::vector<std::string>* warnings) const {
  FromFile<Texture> baked = state_->bake_file({path});
  if (warnings != nullptr)
    warnings->insert(warnings->end(), baked.warnings.begin(), baked.warnings.end());
  return std::move(baked.content);
}

}  // namespace palkiln
