// From a picture to a lump of Quake.

#include "palkiln/base/context.h"
#include "palkiln/base/file_names.h"
#include "palkiln/base/lists.h"
#include "palkiln/formats/engines/quake_names.h"
#include "palkiln/formats/engines/quake_picture.h"
#include "palkiln/formats/keys.h"
#include "palkiln/image/raster_ops.h"
#include "palkiln/jobs/wad/wad_section.h"
#include "palkiln/quantize/nearest.h"

namespace palkiln {
namespace {

constexpr Size kLiquidSize{64, 64};

// A smaller liquid looks the same when it is repeated to the size that Quake reads.
void repeat_as_liquid(Texture& texture) {
  const Size size = texture.image().size();
  if (kLiquidSize.width % size.width != 0 || kLiquidSize.height % size.height != 0 ||
      any_holes(texture))
    return;
  for (int level = 0; level < texture.level_count(); ++level) {
    IndexedImage& image = texture.levels[level][0];
    image = IndexedImage(generate(level_size(kLiquidSize, level), [&](int x, int y) {
      return image.at(x % image.width, y % image.height);
    }));
  }
}

// The original renderer takes the size of a sky and a liquid for granted, and copies most of the
// status bar's pictures without checking for holes.
void check_software_draws(const std::string& name, const IndexedImage& image, bool is_texture) {
  constexpr std::string_view kSolid =
      "face* inv* sb_* sba* ibar scorebar backtile ram net turtle disc";
  const Size needed = is_quake_sky(name)      ? Size{256, 128}
                      : is_quake_liquid(name) ? kLiquidSize
                                              : image.size();
  if (is_texture && image.size() != needed)
    throw Error(
        "it is {}x{}, and Quake garbles it unless it is {}x{}; scale it, or give {} for source "
        "ports",
        image.width, image.height, needed.width, needed.height, Flag("--tall-patches"));
  if (!is_texture && has_holes(image) &&
      std::ranges::any_of(split(kSolid, " "),
                          [&](std::string_view glob) { return matches_wildcard(glob, name); }))
    throw Error(
        "it has holes, which Quake draws pink in this picture; paint its backdrop, or give {} for "
        "source ports",
        Flag("--tall-patches"));
}

// Makes index 0 stand for holes in the left `share` of the picture's width, by giving solid pixels
// of index 0 the nearest other entry. A picture without holes stays as it is, since its artist may
// have painted the holes with index 0.
void key_with_zero(Texture& texture, const Quantizer& quantizer, double share) {
  if (!has_holes(texture.image())) return;
  const Palette& palette = quantizer.palette();
  const std::uint8_t stand_in =
      PaletteScan(palette, palette.matchable() - IndexSet::range(0, 0), quantizer.options().metric)
          .nearest(palette[0]);
  for (std::vector<IndexedImage>& level : texture.levels) {
    IndexedImage& image = level[0];
    for (int y = 0; y < image.height; ++y) {
      for (int x = 0; x < image.width * share; ++x) {
        if (image.at(x, y) == 0 && !image.is_hole(x, y)) image.at(x, y) = stand_in;
      }
    }
    image.holes = {};
  }
}

}  // namespace

void WadSection::make_quake_lump(const Input& input, bool may_glow, Lump& lump,
                                 Warnings& warnings) const {
  const bool is_font = lump.name == kQuakeFont, is_texture = kind_ == Kind::kTextures && !is_font;
  const bool is_sky = is_texture && is_quake_sky(lump.name);
  const bool is_lit = is_texture && !is_sky && !is_quake_liquid(lump.name);
  const bool keys_255 = !is_font && (!is_texture || is_see_through_name(lump.name));

  // A glow mask overrules what the name says about glowing. Where index 255 is not a hole, indexed
  // art may use it as a colour.
  const Bakers& bakers = bakers_->of(input);
  SourceFile source = bakers.plain.open(input);
  const bool takes_fullbrights = (!is_lit || may_glow) && source.glow_mask.empty();
  const FileBaker& baker = bakers.quake[(takes_fullbrights ? 2 : 0) +
                                        (!keys_255 && source.picture.indexed() != nullptr ? 1 : 0)];
  const Prepared prepared = baker.prepare(input, source);
  if (prepared.layers.size() > 1) warnings.push_back(frames_warning(prepared.layers.size()));
  in_context(lump.source, [&] {
    // A texel of a lit texture's smaller levels glows only if most of those under it do.
    const Baker& shrinker = (is_lit ? bakers.plain : baker).baker();
    const Quantizer& quantizer = shrinker.quantizer();
    Baked baked{.key = prepared.key, .warnings = prepared.warnings};
    Texture& texture = baked.texture;
    if (is_texture && std::ssize(prepared.own_mips) + 1 < kMiptexLevels) {
      Matched top = baker.baker().match_layer(prepared, prepared.layers[0], kMiptexLevels);
      append(baked.warnings, std::move(top.warnings));
      texture.add_layer(shrinker.finish(std::move(top.image), std::move(top.colors), kMiptexLevels,
                                        top.has_materials));
    } else {
      baked = baker.baker().match(prepared);
    }
    append(warnings, std::move(baked.warnings));
    if (is_texture && is_quake_liquid(lump.name) && !is_for_ports_) repeat_as_liquid(texture);
    const Size size = texture.image().size();
    if (!is_for_ports_) check_software_draws(lump.name, texture.image(), is_texture);
    if (keys_255)
      append(warnings,
             apply_key(texture, baker.baker().palette(), baked.key, HoleStyle::kQuakeKey));
    if (is_sky || is_font) key_with_zero(texture, quantizer, is_sky ? 0.5 : 1);

    if (is_font && size != kQuakeFontSize)
      throw Error("it is {}x{}, and Quake's letters must be 128x128", size.width, size.height);
    lump.type = is_texture || is_font ? LumpType::kMiptex : LumpType::kPicture;
    lump.bytes = is_texture ? encode_miptex(texture, lump.name)
                 : is_font  ? texture.image().pixels
                            : encode_qpic(texture.image());
  });
}

}  // namespace palkiln
