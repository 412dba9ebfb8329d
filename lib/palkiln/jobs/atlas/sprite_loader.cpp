#include "palkiln/jobs/atlas/sprite_loader.h"

#include <algorithm>
#include <map>

#include "palkiln/base/context.h"
#include "palkiln/base/lists.h"
#include "palkiln/formats/keys.h"
#include "palkiln/formats/picture_formats.h"
#include "palkiln/formats/pictures/metadata.h"
#include "palkiln/image/raster_ops.h"
#include "palkiln/image/trim.h"

namespace palkiln {
namespace {

FileBaker baker_for(const std::optional<Palette>& palette, ConvertOptions options, bool is_rgba) {
  BakeExtras extras{.keeps_colors = is_rgba || options.bake.mips > 1, .is_stand_in = !palette};
  if (is_rgba) extras.ways.emplace();
  options.bake.mips = 1;
  return {palette.value_or(Palette{{kBlack}}), options, extras};
}

void take_colors(Baked& baked, bool trims, Sprite& sprite) {
  RgbaImage& colors = baked.source;
  IndexedImage shape(colors.size());
  for (int y = 0; y < colors.height; ++y) {
    for (int x = 0; x < colors.width; ++x) {
      if (colors.at(x, y).a != 0 && colors.at(x, y).rgb() != baked.keying.color) continue;
      colors.at(x, y) = {};
      shape.make_hole(x, y);
    }
  }
  sprite.source_size = colors.size();
  sprite.origin = colors.origin.value_or(Point{});
  sprite.kept = trims ? trimmed_area(shape) : Rect{0, 0, shape.width, shape.height};
  sprite.colors = trims ? RgbaImage(crop(colors, sprite.kept)) : std::move(colors);
}

// All of an atlas's sprites share the palette's transparent index, whatever their own files use.
void take_indices(Baked& baked, const Palette& palette, Sprite& sprite) {
  Matched& matched = baked.ways[0];
  if (const auto key =
          choose_key(matched.texture, palette, {palette.transparent}, HoleStyle::kPalettesKey))
    append(baked.warnings, free_key(matched.texture, *key, palette, baked.key.metric));
  sprite.indices = std::move(matched.texture.image());
  sprite.colors = std::move(matched.colors);
  sprite.source_size = matched.whole;
  sprite.kept = matched.kept;
  const std::optional<Point> origin = sprite.indices.origin;
  sprite.origin = origin ? *origin + Point{sprite.kept.x, sprite.kept.y} : Point{};
}

}  // namespace

SpriteLoader::SpriteLoader(const std::optional<Palette>& palette, const ConvertOptions& options,
                           bool is_rgba)
    : is_rgba_(is_rgba), files_(baker_for(palette, options, is_rgba)) {}

Sprite SpriteLoader::load(const Input& input, WarningList& warnings) const {
  SourceFile source = files_.open(input, true);
  if (IndexedPicture* indexed = source.picture.indexed();
      indexed != nullptr && indexed->texture.layer_count() > 1) {
    source.picture.warnings.push_back(frames_warning(indexed->texture.layer_count()));
    indexed->texture = Texture(std::move(indexed->texture.image()));
    indexed->palette_crc = 0;  // It was that of all the layers.
  }
  BakedFile baked = files_.bake(input, std::move(source));
  Sprite sprite{as_valid_utf8(Path(input.relative).replace_extension().generic_string())};
  if (input.part) sprite.timing = input.part->timing;
  if (is_rgba_) {
    take_colors(baked, files_.baker().options().trim, sprite);
  } else {
    in_context(input.name(), [&] { take_indices(baked, files_.baker().palette(), sprite); });
  }
  warnings = about(input.name(), std::move(baked.warnings));
  return sprite;
}

std::vector<Sprite> SpriteLoader::load(const InputSet& inputs, Product& product) const {
  std::vector<Sprite> sprites(inputs.size());
  for_each_picture(inputs, product, [&](std::size_t i, WarningList& warnings) {
    sprites[i] = load(inputs[i], warnings);
  });
  std::map<std::string_view, std::size_t> owners;
  for (std::size_t i = 0; i < sprites.size() && product.errors.empty(); ++i) {
    if (const auto [owner, is_new] = owners.emplace(sprites[i].name, i); !is_new) {
      product.errors.push_back(
          {fmt::format("{} and {} would both be the frame \"{}\"; rename one",
                       inputs[owner->second].name(), inputs[i].name(), sprites[i].name)});
    }
  }
  std::ranges::sort(sprites, natural_less, &Sprite::name);
  return sprites;
}

}  // namespace palkiln
