#include "palkiln/jobs/atlas/sprite_loader.h"

#include <algorithm>
#include <map>

#include "palkiln/bake/prepare.h"
#include "palkiln/base/context.h"
#include "palkiln/formats/picture_formats.h"
#include "palkiln/formats/pictures/metadata.h"
#include "palkiln/image/raster_ops.h"
#include "palkiln/image/trim.h"

namespace palkiln {
namespace {

BakeOptions up_to_matching(BakeOptions options) {
  options.despeckle = options.trim = false;
  options.outline.reset();
  options.mips = 1;
  return options;
}

}  // namespace

SpriteLoader::SpriteLoader(const std::optional<Palette>& palette, const BakeOptions& options,
                           bool is_rgba)
    : options_(options),
      is_rgba_(is_rgba),
      has_palette_(palette),
      baker_(palette.value_or(Palette{{kBlack}}), up_to_matching(options)) {
  check_bake_options(options, baker_.palette());
}

Sprite SpriteLoader::load(const Input& input, std::vector<std::string>& warnings) const {
  const RgbaImage mask = baker_.load_mask(input);
  FromFile<Picture> file = baker_.load(input);
  std::vector<std::string> own_warnings;
  Sprite sprite{Path(input.relative).replace_extension().generic_string()};
  in_context(input.name(), [&] {
    if (!has_palette_) require_colors(file.content);
    const auto* indexed = std::get_if<IndexedPicture>(&file.content.content);
    if (indexed != nullptr && indexed->texture.layer_count() > 1)
      own_warnings.push_back(frames_warning(indexed->texture.layer_count()));
    if (is_rgba_ || options_.mips > 1) sprite.colors = baker_.prepare(file.content);
    if (is_rgba_) return;
    sprite.indices = baker_.bake(std::move(file.content), own_warnings, mask).image();
    retouch(sprite.indices, sprite.colors, options_, baker_.palette());
    const std::optional<std::uint8_t> key = baker_.palette().transparent;
    if (!key && has_holes(sprite.indices)) throw Error("{}", kNoKeyError);
    if (key && sprite.indices.transparent != key)
      sprite.indices = baker_.give_key(sprite.indices, own_warnings);
  });
  warnings = file.warnings;
  for (const std::string& warning : own_warnings) warnings.push_back(input.name() + ": " + warning);

  IndexedImage alpha;  // As far as trimming goes, a true-colour picture is this.
  if (is_rgba_) {
    clear_key(sprite.colors.pixels, baker_.quantizer().keying(sprite.colors.has_alpha).color);
    for (Rgba8& pixel : sprite.colors.pixels) pixel = pixel.a == 0 ? Rgba8{} : pixel;
    alpha = IndexedImage(
        generate(sprite.colors.size(), [&](int x, int y) { return sprite.colors.at(x, y).a; }));
    alpha.transparent = 0;
    alpha.origin = sprite.colors.origin;
  }
  const IndexedImage& shape = is_rgba_ ? alpha : sprite.indices;
  sprite.source_size = shape.size();
  sprite.origin = shape.origin.value_or(Point{});
  sprite.kept = options_.trim ? trimmed_area(shape) : Rect{0, 0, shape.width, shape.height};
  if (options_.trim && !is_rgba_) sprite.indices = reframe(sprite.indices, sprite.kept);
  if (options_.trim && !sprite.colors.empty())
    sprite.colors = RgbaImage(crop(sprite.colors, sprite.kept));
  return sprite;
}

std::vector<Sprite> SpriteLoader::load(const InputSet& inputs, Product& product) const {
  std::vector<Sprite> sprites(inputs.size());
  for_each_picture(inputs, product, [&](std::size_t i, std::vector<std::string>& warnings) {
    sprites[i] = load(inputs[i], warnings);
  });
  std::map<std::string_view, std::size_t> owners;
  for (std::size_t i = 0; i < sprites.size() && product.errors.empty(); ++i) {
    if (const auto [owner, is_new] = owners.emplace(sprites[i].name, i); !is_new) {
      product.errors.push_back(fmt::format("{} and {} would both be the frame \"{}\"; rename one",
                                           inputs[owner->second].name(), inputs[i].name(),
                                           sprites[i].name));
    }
  }
  std::ranges::sort(sprites, natural_less, &Sprite::name);
  return sprites;
}

}  // namespace palkiln
