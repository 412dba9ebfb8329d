// From a picture to a lump of Doom's family.

#include <algorithm>

#include "palkiln/base/context.h"
#include "palkiln/formats/engines/doom_picture.h"
#include "palkiln/formats/keys.h"
#include "palkiln/image/trim.h"
#include "palkiln/jobs/wad/wad_section.h"

namespace palkiln {
namespace {

constexpr std::string_view kDoomWeapons =
    "PUNG SAWG PISG PISF SHTG SHTF SHT2 CHGG CHGF MISG MISF PLSG PLSF BFGG BFGF";

// The game's picture whose offsets a replacement should have. Things in the world stand on their
// own feet instead. A weapon shows in its offsets, which lead down the screen.
std::optional<IndexedImage> placed_original(const Game& game, const std::string& name,
                                            bool is_sprite) {
  Bytes bytes = game.read(name);
  if (is_sprite && bytes.empty()) bytes = game.read(name.substr(0, 4) + "A0");
  if (!is_doom_patch(bytes)) return std::nullopt;
  IndexedImage image = patch_pixels(bytes);
  const Point offsets = image.origin.value_or(Point{});
  if (is_sprite && (offsets.x > 0 || offsets.y >= 0) && !has_word(kDoomWeapons, name.substr(0, 4)))
    return std::nullopt;
  return image;
}

// Doom mirrors a picture within its own rectangle, so both views stand still only if the origin is
// in the middle of that.
IndexedImage centered(const IndexedImage& image) {
  const int x = image.origin.value_or(Point{}).x, reach = std::max(x, image.width - x);
  return reframe(image, {x - reach, 0, 2 * reach, image.height});
}

// Heretic and Hexen read 200 rows of a sky's column, whatever its posts say. Hexen shows its second
// sky through index 0.
IndexedImage as_raven_sky(IndexedImage image, const Baker& baker) {
  constexpr int kRows = 200;
  Texture texture(std::move(image));
  if (has_holes(texture.image())) free_key(texture, 0, baker.palette(), baker.options().metric);
  const IndexedImage& sky = texture.image();
  return IndexedImage(generate({sky.width, std::max(sky.height, kRows)}, [&](int x, int y) {
    return sky.at(x, std::min(y, sky.height - 1));
  }));
}

Bytes encode_screen(const IndexedImage& image, Size size) {
  if (image.size() != size || has_holes(image))
    throw Error("it is {}x{}{}, and the game copies it to the screen as {}x{} solid pixels",
                image.width, image.height, has_holes(image) ? " with holes" : "", size.width,
                size.height);
  return image.pixels;
}

}  // namespace

void WadSection::make_doom_lump(const Input& input, const Game& game, Lump& lump,
                                Warnings& warnings) const {
  const Bakers& bakers = bakers_->of(input);
  const Baker& baker = bakers.plain.baker();
  SourceFile source = bakers.plain.open(input);
  const bool is_placed = bakers.gives_origin || source.picture.origin();
  BakedFile baked = bakers.plain.bake(input, std::move(source));
  warnings = std::move(baked.warnings);
  const auto warn = [&](Message text) {
    warnings.push_back({Warning::Kind::kEngine, std::move(text)});
  };
  if (baked.texture.layer_count() > 1)
    warnings.push_back(frames_warning(baked.texture.layer_count()));

  IndexedImage image = baked.texture.image();
  const bool is_sprite = kind_ == Kind::kSprites;
  if (!is_placed && (is_sprite || kind_ == Kind::kGraphics)) {
    const std::optional<IndexedImage> original = placed_original(game, lump.name, is_sprite);
    if (original) image.origin = original->origin.value_or(Point{}) - baked.kept.corner();
    if (is_sprite && original && original->size() != baked.whole)
      warn(
          fmt::format("it has the origin of the game's weapon, which is {}x{}; to place it "
                      "yourself, give it a grAb chunk or a rule",
                      original->width, original->height));
    if (is_sprite && !original && has_word(kDoomWeapons, lump.name.substr(0, 4)))
      warn(
          Message::format("a weapon needs an origin (Doom's offsets) that places it on the screen; "
                          "give {}, or a grAb chunk or a rule",
                          Flag("--iwad")));
  }
  if (is_sprite && lump.name.size() == 8 && baker.options().trim) image = centered(image);

  const bool is_sky =
      kind_ == Kind::kPatches && is_raven(game.engine()) && lump.name.starts_with("SKY");
  if (is_sky) image = as_raven_sky(std::move(image), baker);
  if (kind_ == Kind::kPatches && !is_sky && !is_for_ports_ && image.height > 128)
    warn("Doom repeats a wall after 128 rows");
  lump.bytes = in_context(lump.source, [&] {
    if (const std::optional<Size> screen = raw_screen_size(lump.name, game.engine());
        screen && kind_ == Kind::kGraphics)
      return encode_screen(image, *screen);
    // Only the name of the sky's flat matters.
    if (kind_ == Kind::kFlats)
      return lump.name.starts_with("F_SKY") && is_raven(game.engine())
                 ? image.pixels
                 : encode_doom_flat(image, game.engine());
    if (kind_ == Kind::kGraphics && !is_for_ports_ && (image.width > 320 || image.height > 200))
      throw Error("it is {}x{}, and Doom's screen 320x200; {} writes it for source ports",
                  image.width, image.height, Flag("--tall-patches"));
    return encode_doom_patch(image, is_for_ports_, is_sky);
  });
}

}  // namespace palkiln
