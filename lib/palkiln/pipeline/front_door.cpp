#include <memory>

#include "palkiln/formats/picture_formats.h"
#include "palkiln/palkiln.h"
#include "palkiln/pipeline/baker.h"
#include "palkiln/pipeline/palette_source.h"

namespace palkiln {

Palette open_palette(const Path& path_or_name) {
  return load_palette({.palette = path_or_name}).palette;
}

RgbaImage open_image(const Path& path, const Palette& palette) {
  return appearance(load_picture({path}).content, palette);
}

void save_texture(const Path& path, const Texture& texture, const Palette& palette) {
  const PictureFormat& format = picture_format_for(path);
  in_context(path.string(), [&] {
    write_file_atomically(path, encode_picture(format, texture, palette, {.path = path}));
  });
}

struct Converter::State : Baker {
  using Baker::Baker;
};

Converter::Converter(Palette palette, const QuantizeOptions& options)
    : state_(std::make_shared<State>(std::move(palette), BakeOptions{.quantize = options})) {}

IndexedImage Converter::convert(const RgbaImage& image) const {
  return state_->quantizer().quantize(image);
}

Texture Converter::convert_file(const Path& path, std::vector<std::string>* warnings) const {
  FromFile<Texture> baked = state_->bake_file({path});
  if (warnings != nullptr)
    warnings->insert(warnings->end(), baked.warnings.begin(), baked.warnings.end());
  return std::move(baked.content);
}

}  // namespace palkiln
