#include "palkiln/sources/picture_file.h"

#include <utility>

#include "palkiln/formats/picture_formats.h"
#include "palkiln/formats/png/png.h"

namespace palkiln {

FromFile<Picture> load_picture(const Input& input, const ReadOptions& options,
                               const Growth& growth) {
  return from_file<Picture>(input, options, growth,
                            [](ByteView bytes, const ReadOptions& read, auto& warnings) {
                              Picture picture = decode_picture(bytes, read);
                              warnings = std::exchange(picture.warnings, {});
                              return picture;
                            });
}

bool was_made_by(const Path& path, std::string_view command) {
  return file_status(path).value_or(FileStatus{}).is_regular &&
         is_signed_png(
             in_context(path.string(), [&] { return read_file_part(path, 0, kPngSignedWithin); }),
             command);
}

void require_colors(const Picture& picture) {
  const auto* indexed = std::get_if<IndexedPicture>(&picture.content);
  if (indexed != nullptr && indexed->colors.empty())
    throw Error("it holds indices and no colours; give its palette with -p");
}

RgbaImage appearance(Picture picture, const Palette& palette) {
  const auto* indexed = std::get_if<IndexedPicture>(&picture.content);
  if (indexed == nullptr) return std::get<RgbaImage>(std::move(picture.content));
  const IndexedImage& image = indexed->texture.image();
  return indexed->colors.empty() ? to_rgba(image, palette) : to_rgba(image, indexed->colors);
}

}  // namespace palkiln
