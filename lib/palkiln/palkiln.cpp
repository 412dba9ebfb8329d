#include "palkiln/palkiln.h"

#include "palkiln/base/limits.h"
#include "palkiln/formats/picture_formats.h"
#include "palkiln/interface.h"
#include "palkiln/platform/files.h"
#include "palkiln/project/build.h"
#include "palkiln/sources/file_baker.h"
#include "palkiln/sources/palette_source.h"

namespace palkiln {

Palette open_palette(const Path& path_or_name, std::optional<Engine> engine, Warnings* warnings) {
  const LoadedPalette loaded =
      for_caller([&] { return load_palette({.palette = path_or_name, .engine = engine}); });
  pass_on(loaded.warnings, warnings);
  return loaded.palette;
}

void save_palette(const Path& path, const Palette& palette, std::string_view format) {
  check_shape(palette);
  save_bytes(path, for_caller([&] {
               return encode_palette(palette, format.empty() ? palette_format_for(path) : format,
                                     path);
             }));
}

RgbaImage open_image(const Path& path, const Palette& palette, Warnings* warnings) {
  return for_caller([&] {
    PictureFile file = load_picture({path}, decode_options({}, palette));
    const std::string name = path.generic_string();
    return in_context(name,
                      [&] { return hand_over(std::move(file.picture), palette, warnings, name); });
  });
}

Texture Converter::convert_file(const Path& path, Warnings* warnings) const {
  return for_caller([&] {
    return hand_over(FileBaker(baker_).bake({path}), baker_->palette(), warnings,
                     path.generic_string());
  });
}

void save_texture(const Path& path, const Texture& texture, const Palette& palette,
                  std::string_view format) {
  if (format.empty()) format = for_caller([&] { return picture_format_for(path).name; });
  save_bytes(path, in_context(path.generic_string(), [&] {
               return texture_to_bytes(texture, palette, format, {.path = path});
             }));
}

Colormap open_colormap(const Path& path) {
  return in_context(path.generic_string(),
                    [&] { return colormap_from_bytes(read_file(path, kMaxSmallFileBytes)); });
}

void save_colormap(const Path& path, const Colormap& colormap, const Palette& palette,
                   std::string_view format) {
  save_bytes(path, encode_colormap(colormap, palette, format, path));
}

void save_bytes(const Path& path, ByteView bytes) {
  in_context(path.generic_string(), [&] { write_file_atomically(path, bytes); });
}

ProjectResult build_project(const Path& path, const ProjectOptions& options) {
  BuildOutcome outcome =
      build(load_project(path), {.force = options.force, .check = options.check});
  ProjectResult result{std::move(outcome.made), std::move(outcome.removed)};
  result.warnings = std::move(outcome.warnings);
  for (const Failure& error : outcome.errors) result.errors.push_back(error.line());
  return result;
}

}  // namespace palkiln
