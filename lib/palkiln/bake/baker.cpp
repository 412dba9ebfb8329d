#include "palkiln/bake/baker.h"

#include <algorithm>

#include "palkiln/bake/prepare.h"
#include "palkiln/formats/picture_formats.h"
#include "palkiln/formats/pictures/tex.h"
#include "palkiln/formats/png/png.h"
#include "palkiln/image/raster_ops.h"
#include "palkiln/image/resize.h"
#include "palkiln/image/retouch.h"
#include "palkiln/image/trim.h"
#include "palkiln/quantize/mips.h"
#include "palkiln/quantize/nearest.h"

namespace palkiln {
namespace {

// True unless the indices are all there is to it: matching a row at a time, or keeping them.
bool needs_colors(const BakeOptions& options, const RgbaImage& mask) {
  return changes_colors(options) || options.color_key || options.mips > 1 || !mask.empty();
}

Growth growth_of(const BakeOptions& options) {
  return [&options](Size size) {
    return std::ranges::max(size, scaled_size(size, options.adjust), {}, &Size::area);
  };
}

Texture as_texture(std::vector<IndexedImage> levels) {
  Texture texture;
  texture.add_layer(std::move(levels));
  return texture;
}

}  // namespace

Baker::Baker(Palette palette, BakeOptions options)
    : options_(std::move(options)), quantizer_(std::move(palette), options_.quantize) {
  check_bake_options(options_, quantizer_.palette());
  options_.read.exposure = options_.adjust.tone.exposure;
}

SearchOptions Baker::search_options(const Path& output) const {
  return {
      .output = output,
      .format = options_.read.size && options_.read.format.empty() ? "raw" : options_.read.format,
      .leaves_masks = !palette().glowing().empty()};
}

std::vector<Path> Baker::masks_for(const Input& input) const {
  if (!options_.glow.empty()) return {options_.glow};
  const std::optional<Path> beside =
      palette().glowing().empty() ? std::nullopt : glow_mask_beside(input.path);
  return beside ? std::vector{*beside} : std::vector<Path>();
}

std::vector<Path> Baker::masks_for(const InputSet& inputs) const {
  std::vector<Path> masks;
  for (std::size_t i = 0; i < inputs.size(); ++i)
    std::ranges::move(masks_for(inputs[i]), std::back_inserter(masks));
  return masks;
}

FromFile<Picture> Baker::load(const Input& input) const {
  return load_picture(input, options_.read, growth_of(options_));
}

RgbaImage Baker::load_mask(const Input& input) const {
  constexpr int kLeastGlow = 32;  // Masks are often the glowing parts in their own colours.
  const std::vector<Path> masks = masks_for(input);
  if (masks.empty()) return {};
  RgbaImage mask = appearance(load_picture({masks[0]}).content, palette());
  for (Rgba8& pixel : mask.pixels)
    pixel.a = pixel.a >= 128 && std::max({pixel.r, pixel.g, pixel.b}) >= kLeastGlow ? 255 : 0;
  return mask;
}

FromFile<Texture> Baker::bake_file(const Input& input) const {
  const RgbaImage mask = load_mask(input);
  return from_file<Texture>(input, options_.read, growth_of(options_),
                            [&](ByteView bytes, const ReadOptions& read, auto& warnings) {
                              return bake_bytes(bytes, read, warnings, mask);
                            });
}

Texture Baker::bake_bytes(ByteView bytes, const ReadOptions& read,
                          std::vector<std::string>& warnings, const RgbaImage& mask) const {
  if (!needs_colors(options_, mask) && options_.quantize.dither == Dither::kNone &&
      read.format.empty() && is_png(bytes)) {
    const PngFile file = parse_png(bytes, read);
    if (std::optional<RowStream> rows = stream_png(file, read)) {
      warnings = file.warnings;
      rows->origin = choose_origin(options_, rows->size, rows->origin);
      return as_texture(finish(quantizer_.quantize(*rows), {}, mask));
    }
  }
  return bake(decode_picture(bytes, read), warnings, mask);
}

Texture Baker::bake(Picture picture, std::vector<std::string>& warnings,
                    const RgbaImage& mask) const {
  warnings.insert(warnings.end(), picture.warnings.begin(), picture.warnings.end());
  if (const Size size = picture.size(); !mask.empty() && mask.size() != size) {
    throw Error("it is {}x{}, and its glow mask {}x{}; they must be of one size", size.width,
                size.height, mask.width, mask.height);
  }
  auto* indexed = std::get_if<IndexedPicture>(&picture.content);
  if (indexed == nullptr) {
    RgbaImage source = prepare(std::move(picture));
    IndexedImage image = quantizer_.quantize(source);
    return as_texture(finish(std::move(image), std::move(source), mask));
  }

  if (is_stale(*indexed, palette())) warnings.emplace_back(kStaleWarning);
  Texture& old = indexed->texture;
  if (options_.trim && old.layer_count() > 1) {
    throw Error("its {} layers share one size, so --trim cannot apply; choose one with --layer",
                old.layer_count());
  }
  Texture texture;
  for (IndexedImage& layer : old.levels[0]) {
    texture.add_layer(bake_indexed(std::move(layer), indexed->colors, mask, warnings));
  }
  if (options_.mips || old.level_count() == 1) return texture;
  if (needs_colors(options_, mask) || options_.despeckle || options_.outline || options_.trim) {
    warnings.emplace_back(
        "its mip levels no longer fit the picture, and were left out; --mips makes new ones");
  } else {
    std::move(old.levels.begin() + 1, old.levels.end(), std::back_inserter(texture.levels));
  }
  return texture;
}

RgbaImage Baker::prepare(Picture picture) const {
  const bool is_exposed = picture.is_exposed;
  RgbaImage image = appearance(std::move(picture), palette());
  const std::optional<Srgb8> pink = quantizer_.keying(image.has_alpha).color;
  return palkiln::prepare(std::move(image), options_, pink, is_exposed);
}

// `colors` is empty for a format that has none.
Baker::Levels Baker::bake_indexed(IndexedImage image, std::vector<Rgba8> colors,
                                  const RgbaImage& mask, std::vector<std::string>& warnings) const {
  const bool has_colors = !colors.empty();
  if (!has_colors) colors = colors_of(palette());
  RgbaImage source = needs_colors(options_, mask) ? prepare({to_rgba(image, colors)}) : RgbaImage();
  image.origin = choose_origin(options_, image.size(), image.origin);
  clear_key(colors, options_.color_key);
  if (changes_colors(options_)) {
    image = quantizer_.quantize(source);
  } else if (has_colors || options_.color_key) {
    image = quantizer_.requantize(image, colors);
  } else if (!image.holes.empty()) {
    image = give_key(std::move(image), warnings);
  }
  return finish(std::move(image), std::move(source), mask);
}

// A Doom patch has holes and no index for them. Where the palette has none either, one that the
// picture does not use will do, and then no index has to change.
IndexedImage Baker::give_key(IndexedImage image, std::vector<std::string>& warnings) const {
  const IndexSet used = used_indices(image);
  const std::optional<std::uint8_t> key = palette().transparent;
  if (!key)
    return used.size() == kPaletteSize ? image
                                       : with_key(image, (IndexSet::all() - used).indices().back());
  if (used.contains(*key)) {
    const std::uint8_t nearest =
        PaletteScan(palette(), palette().usable(), options_.quantize.metric)
            .nearest(palette()[*key]);
    std::ranges::replace(image.pixels, *key, nearest);
    warnings.push_back(fmt::format(
        "its solid pixels of index {}, which is the transparent one, became {}", *key, nearest));
  }
  return with_key(std::move(image), *key);
}

// `source` may be empty unless `needs_colors`.
Baker::Levels Baker::finish(IndexedImage image, RgbaImage source, const RgbaImage& mask) const {
  if (!mask.empty()) quantizer_.add_glow(source, resize(mask, source.size()), image);
  retouch(image, source, options_, palette());
  const int count = options_.mips.value_or(1);
  if (options_.trim) {
    const Rect area = trimmed_area(image);
    image = reframe(image, area);
    if (count > 1) source = RgbaImage(crop(source, area));
  }
  Levels levels;
  if (count > 1)
    return make_mips(image, std::move(source), std::min(count, full_level_count(image.size())),
                     quantizer_);
  levels.push_back(std::move(image));
  return levels;
}

}  // namespace palkiln
