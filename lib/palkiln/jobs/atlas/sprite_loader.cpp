#include "palkiln/jobs/atlas/sprite_loader.h"

#include <algorithm>
#include <map>

#include "palkiln/base/context.h"
#include "palkiln/base/file_names.h"
#include "palkiln/base/lists.h"
#include "palkiln/formats/keys.h"
#include "palkiln/formats/picture_formats.h"
#include "palkiln/formats/pictures/metadata.h"
#include "palkiln/image/raster_ops.h"
#include "palkiln/image/trim.h"

namespace palkiln {

SpriteLoader::SpriteLoader(const std::optional<LoadedPalette>& palette,
                           const ConvertOptions& options, bool is_rgba, const ConvertRules& rules)
    : is_rgba_(is_rgba),
      palette_(palette),
      files_(options, rules, [palette](const ConvertOptions& own) {
        return FileBaker(palette ? palette->palette : Palette{{kBlack}}, own,
                         {.history = palette ? palette->history : nullptr});
      }) {}

Sprite SpriteLoader::load_true_colors(const Input& input, Warnings& warnings) const {
  const ConvertOptions& options = files_for(input).baker().options();
  PreparedFile file = load_colors(input, palette_, options);
  warnings = std::move(file.warnings);
  if (file.layers.size() > 1) warnings.push_back(frames_warning(file.layers.size()));
  RgbaImage colors = file.layers[0].colors();
  IndexedImage shape(colors.size());
  for (int y = 0; y < colors.height; ++y) {
    for (int x = 0; x < colors.width; ++x) {
      if (colors.at(x, y).a != 0 && colors.at(x, y).rgb() != file.layers[0].keying().color)
        continue;
      colors.at(x, y) = {};
      shape.make_hole(x, y);
    }
  }
  const Rect kept = options.trim ? trimmed_area(shape) : Rect{0, 0, shape.width, shape.height};
  return {.source_size = colors.size(),
          .kept = kept,
          .origin = colors.origin,
          .colors = RgbaImage(crop(colors, kept))};
}

Sprite SpriteLoader::load_indices(const Input& input, Warnings& warnings) const {
  SourceFile source = files_for(input).open(input, true);
  if (IndexedPicture* indexed = source.picture.indexed();
      indexed != nullptr && indexed->texture.layer_count() > 1) {
    source.picture.warnings.push_back(frames_warning(indexed->texture.layer_count()));
    indexed->texture = Texture(std::move(indexed->texture.image()));
  }
  const Baker& baker = files_for(input).baker();
  const Prepared prepared = files_for(input).prepare(input, source);
  return in_context(input.name(), [&] {
    Matched matched =
        baker.match_layer(prepared, prepared.layers[0], baker.options().mips.value_or(1));
    warnings = prepared.warnings;
    append(warnings, std::move(matched.warnings));
    // All the sprites share the palette's transparent index, whatever their own files use.
    Texture texture(std::move(matched.image));
    const Palette& palette = baker.palette();
    if (const auto key =
            choose_key(texture, palette, {palette.transparent}, HoleStyle::kPalettesKey))
      append(warnings, free_key(texture, *key, palette, baker.options().metric));
    const std::optional<Point> origin = matched.has_origin ? texture.image().origin : std::nullopt;
    return Sprite{{},
                  matched.whole,
                  matched.kept,
                  origin ? std::optional(*origin + matched.kept.corner()) : std::nullopt,
                  std::move(texture.image()),
                  std::move(matched.colors),
                  {},
                  matched.has_materials};
  });
}

std::vector<Sprite> SpriteLoader::load(const InputSet& inputs, Product& product) const {
  std::vector<Sprite> sprites(inputs.size());
  for_each_picture(inputs, product, [&](std::size_t i, Warnings& warnings) {
    const Input input = inputs[i];
    sprites[i] = is_rgba_ ? load_true_colors(input, warnings) : load_indices(input, warnings);
    sprites[i].name = as_valid_utf8(Path(input.relative).replace_extension().generic_string());
    if (input.part) sprites[i].timing = input.part->timing;
    warnings = about(input.name(), std::move(warnings));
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
