#include "palkiln/pipeline/baker.h"

#include "palkiln/base/error.h"
#include "palkiln/formats/picture_formats.h"
#include "palkiln/formats/png.h"
#include "palkiln/formats/tex.h"

namespace palkiln {
namespace {

// Returns `decode(bytes, options, warnings)`, with the file's name on whatever goes wrong.
template <class Content, class Decode>
FromFile<Content> from_file(const Path& path, ReadOptions options, Decode decode) {
  FromFile<Content> result;
  options.path = path;
  options.on_size = [&](Size size) {
    result.memory.reset();
    result.memory = claim_memory(size);
  };
  result.content =
      in_context(path.native(), [&] { return decode(read_file(path), options, result.warnings); });
  for (std::string& warning : result.warnings) warning.insert(0, path.string() + ": ");
  return result;
}

}  // namespace

FromFile<Picture> load_picture(const Path& path, const ReadOptions& options) {
  return from_file<Picture>(path, options,
                            [](ByteView bytes, const ReadOptions& read, auto& warnings) {
                              Picture picture = decode_picture(bytes, read);
                              warnings = std::exchange(picture.warnings, {});
                              return picture;
                            });
}

RgbaImage appearance(Picture picture, const Palette& palette) {
  const auto* indexed = std::get_if<IndexedPicture>(&picture.content);
  if (indexed == nullptr) return std::get<RgbaImage>(std::move(picture.content));
  const IndexedImage& image = indexed->texture.image();
  return indexed->colors.empty() ? to_rgba(image, palette) : to_rgba(image, indexed->colors);
}

Baker::Baker(Palette palette, BakeOptions options)
    : options_(std::move(options)), quantizer_(std::move(palette), options_.quantize) {}

FromFile<Texture> Baker::bake_file(const Path& path) const {
  return from_file<Texture>(path, options_.read, std::bind_front(&Baker::bake_bytes, this));
}

Texture Baker::bake_bytes(ByteView bytes, const ReadOptions& read,
                          std::vector<std::string>& warnings) const {
  Picture picture;
  if (read.format.empty() && is_png(bytes)) {
    const PngFile file = parse_png(bytes, read);
    if (const std::optional<RowStream> rows = stream_png(file, read)) {
      warnings = file.warnings;
      return Texture(quantizer_.quantize(*rows));
    }
    picture = decode_png(file, read);
  } else {
    picture = decode_picture(bytes, read);
  }
  Texture texture = bake(picture);
  warnings = std::move(picture.warnings);
  return texture;
}

Texture Baker::bake(Picture& picture) const {
  auto* indexed = std::get_if<IndexedPicture>(&picture.content);
  if (indexed == nullptr) return Texture(quantizer_.quantize(std::get<RgbaImage>(picture.content)));
  if (!indexed->colors.empty())
    return Texture(quantizer_.requantize(indexed->texture.image(), indexed->colors));
  if (is_stale(*indexed, palette())) {
    picture.warnings.emplace_back(kStaleWarning);
  }
  return std::move(indexed->texture);
}

}  // namespace palkiln
