// From a picture to a lump of Doom's family.

#include <algorithm>

#include "palkiln/base/context.h"
#include "palkiln/formats/engines/doom_picture.h"
#include "palkiln/formats/engines/wad_pictures.h"
#include "palkiln/formats/keys.h"
#include "palkiln/formats/png/png.h"
#include "palkiln/image/trim.h"
#include "palkiln/jobs/wad/doom_mod.h"
#include "palkiln/jobs/wad/wad_section.h"
#include "palkiln/platform/files.h"

namespace palkiln {
namespace {

constexpr std::string_view kDoomWeapons =
    "PUNG SAWG PISG PISF SHTG SHTF SHT2 CHGG CHGF MISG MISF PLSG PLSF BFGG BFGF";

// The game's sprite lump for the first frame and rotation in `name`. That lump may have another
// name, if it holds a mirrored pair of views.
Bytes sprite_with_view(const Game& game, const std::string& name) {
  Bytes bytes = game.read(name);
  if (!bytes.empty() || name.size() < 6) return bytes;
  const std::string view = name.substr(4, 2);
  for (const std::string& own : game.names_in("sprites")) {
    if (own.starts_with(name.substr(0, 4)) &&
        (own.substr(4, 2) == view || (own.size() == 8 && own.ends_with(view))))
      return game.read(own);
  }
  return {};
}

// The game's picture whose offsets a replacement of this size should take. Nothing for a sprite
// that is new or resized, which stands on its own feet instead, unless it is a weapon. A weapon is
// known by its name, or by offsets that lead down the screen.
std::optional<IndexedImage> placed_original(const Game& game, const std::string& name, Size size,
                                            bool is_sprite) {
  Bytes bytes = is_sprite ? sprite_with_view(game, name) : game.read(name);
  const bool has_own = !bytes.empty();
  if (is_sprite && !has_own) bytes = game.read(name.substr(0, 4) + "A0");
  if (!is_doom_patch(bytes)) return std::nullopt;
  IndexedImage image = patch_pixels(bytes);
  const Point offsets = image.origin.value_or(Point{});
  const bool is_repaint = has_own && image.size() == size;
  const bool is_weapon =
      (offsets.x <= 0 && offsets.y < 0) || has_word(kDoomWeapons, name.substr(0, 4));
  if (is_sprite && !is_repaint && !is_weapon) return std::nullopt;
  return image;
}

// A lump of bare indices does not state its format or size, so `input` gets them from the lump's
// folder and name.
void tell_format(Input& input, const std::string& name, WadSection::Kind kind) {
  if (input.member || !has_lump_extension(input.path)) return;
  const Bytes bytes = in_context(input.name(), [&] { return read_file(input.path); });
  input.size = size_of_raw_screen(name, bytes.size());
  if (input.size || kind == WadSection::Kind::kFlats) input.format = format_of_lump(bytes, "flats");
}

// Source ports read bare flats of more sizes than Doom does, and some accept a patch as a flat.
Bytes encode_port_flat(const IndexedImage& image, Warnings& warnings) {
  if (is_port_flat_size(image.size()) && !has_holes(image)) return image.pixels;
  warnings.push_back({Warning::Kind::kEngine,
                      "only GZDoom and its kin draw a flat that has holes, or is not a square of "
                      "8, 16, 32, 64, 128 or 256"});
  Bytes patch = encode_doom_patch(image, true);
  if (fits_doom_flat(patch)) patch.push_back(0);  // Or it would be taken for bare indices.
  return patch;
}

// Doom mirrors a picture within its own rectangle, so both views stand still only if the origin is
// in the middle of the rectangle.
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

// A baker for the mod's own E2PAL, or else for the game's. Options that name entries are dropped,
// since they refer to the main palette.
FileBaker WadSection::finale_baker(const Game& game, ConvertOptions options) const {
  const Bytes bytes =
      finale_palette_.empty() ? game.read(kFinalePalette) : read_file(finale_palette_);
  if (bytes.empty())
    throw Error("Heretic shows it in the palette E2PAL; give {}, or add lumps/E2PAL",
                Flag("--iwad"));
  options.only.reset();
  options.swap.clear();
  options.map.clear();
  options.material.clear();
  return {Palette{finale_colors(bytes)}, options, {}};
}

void WadSection::make_doom_lump(Input input, const Game& game, Lump& lump,
                                Warnings& warnings) const {
  if (game.engine() == Engine::kHexen && has_word("STARTUP NOTCH NETNOTCH", lump.name))
    throw Error(
        "{}: Hexen reads this lump in a planar form of 16 colours, which palkiln does not write; "
        "put the finished lump into lumps/",
        lump.source);
  tell_format(input, lump.name, kind_);
  const Bakers& bakers = bakers_->of(input);
  const FileBaker files =
      game.engine() == Engine::kHeretic && lump.name == kFinalePicture
          ? in_context(lump.source,
                       [&] { return finale_baker(game, bakers.plain.baker().options()); })
          : bakers.plain;
  const Baker& baker = files.baker();
  SourceFile source = files.open(input);
  const bool is_placed = bakers.gives_origin || source.picture.origin();
  BakedFile baked = files.bake(input, std::move(source));
  warnings = std::move(baked.warnings);
  const auto warn = [&](Message text) {
    warnings.push_back({Warning::Kind::kEngine, std::move(text)});
  };
  if (baked.texture.layer_count() > 1)
    warnings.push_back(frames_warning(baked.texture.layer_count()));

  IndexedImage image = baked.texture.image();
  const bool is_sprite = kind_ == Kind::kSprites;
  if (!is_placed && (is_sprite || kind_ == Kind::kGraphics)) {
    const std::optional<IndexedImage> original =
        placed_original(game, lump.name, baked.whole, is_sprite);
    if (original) image.origin = original->origin.value_or(Point{}) - baked.kept.corner();
    if (is_sprite && original && original->size() != baked.whole)
      warn(
          fmt::format("it has the origin of the game's weapon, which is {}x{}; to place it "
                      "yourself, give it a grAb chunk or a rule",
                      original->width, original->height));
    if (is_sprite && !original && has_word(kDoomWeapons, lump.name.substr(0, 4))) {
      // The game draws a weapon's origin at 0,32 of its screen of 320x200.
      image.origin =
          Point{baked.whole.width / 2 - 160, baked.whole.height - 168} - baked.kept.corner();
      warn(
          Message::format("this weapon was stood at the bottom of the screen, in the middle; to "
                          "place it otherwise, give {}, or a grAb chunk or a rule",
                          Flag("--iwad")));
    }
  }
  if (is_sprite && lump.name.size() == 8 && baker.options().trim) image = centered(image);

  const bool is_wall = kind_ == Kind::kPatches || (kind_ == Kind::kTextures && !is_for_ports_);
  const bool is_sky = is_wall && is_raven(game.engine()) && lump.name.starts_with("SKY");
  if (is_sky) image = as_raven_sky(std::move(image), baker);
  if (is_wall && !is_sky && !is_for_ports_ && image.height > 128)
    warn("Doom repeats a wall after 128 rows");
  lump.bytes = in_context(lump.source, [&] {
    if (const std::optional<Size> screen = raw_screen_size(lump.name, game.engine());
        screen && kind_ == Kind::kGraphics)
      return encode_screen(image, *screen);
    // Only the name of the sky's flat matters.
    if (kind_ == Kind::kFlats && lump.name.starts_with("F_SKY") && is_raven(game.engine()))
      return image.pixels;
    if (kind_ == Kind::kFlats)
      return is_for_ports_ && (!is_flat_size(image.size(), game.engine()) || has_holes(image))
                 ? encode_port_flat(image, warnings)
                 : encode_doom_flat(image, game.engine());
    if (lump.name.ends_with(".png"))
      return has_holes(image) ? encode_png(to_rgba(image, baker.palette()))
                              : encode_png(image, baker.palette());
    if (kind_ == Kind::kGraphics && !is_for_ports_ && (image.width > 320 || image.height > 200))
      throw Error("it is {}x{}, and Doom's screen 320x200; {} writes it for source ports",
                  image.width, image.height, Flag("--tall-patches"));
    return encode_doom_patch(image, is_for_ports_, is_sky);
  });
}

}  // namespace palkiln
