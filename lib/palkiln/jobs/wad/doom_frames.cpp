// Sprites and flats of which a mod replaces some frames, and leaves the others to the game.

#include <algorithm>

#include "palkiln/base/lists.h"
#include "palkiln/formats/engines/doom_picture.h"
#include "palkiln/formats/engines/doom_sprites.h"
#include "palkiln/formats/text_file.h"
#include "palkiln/jobs/wad/doom_mod.h"

namespace palkiln {
namespace {

// For each animated flat: the name of its first frame, and the number of frames.
constexpr std::string_view kDoomFlats =
    "NUKAGE1 3 FWATER1 4 SWATER1 4 LAVA1 4 BLOOD1 3 RROCK05 4 SLIME01 4 SLIME05 4 SLIME09 4";
constexpr std::string_view kHereticFlats =
    "FLTWAWA1 3 FLTSLUD1 3 FLTTELE1 4 FLTFLWW1 3 FLTLAVA1 4 FLATHUH1 4";

using FlatAnimation = std::vector<std::string>;

// Hexen lists its animations in the lump ANIMDEFS: "flat NAME", and then "pic N ..." for each step.
// N counts flats in the WAD's order, and NAME is number 1.
std::vector<FlatAnimation> hexen_animations(const Game& game) {
  const std::vector<std::string> flats = game.names_in("flats");
  std::vector<FlatAnimation> animations;
  auto first = flats.end();
  for (const TextLine& line : lines_of(to_upper(as_text(game.read("ANIMDEFS"))))) {
    const std::vector<std::string_view> words = split(line.text, " ");
    if (words.size() < 2) continue;
    if (has_word("FLAT TEXTURE", words[0])) {
      first = words[0] == "FLAT" ? std::ranges::find(flats, words[1]) : flats.end();
      animations.emplace_back();
    } else if (const int step = to_int(words[1]).value_or(0);
               words[0] == "PIC" && step > 0 && step <= flats.end() - first &&
               step > std::ssize(animations.back())) {
      animations.back().assign(first, first + step);
    }
  }
  return animations;
}

std::vector<FlatAnimation> flat_animations(const Game& game) {
  if (game.engine() == Engine::kHexen) return hexen_animations(game);
  const std::vector<std::string_view> words =
      split(game.engine() == Engine::kHeretic ? kHereticFlats : kDoomFlats, " ");
  std::vector<FlatAnimation> animations;
  for (std::size_t i = 0; i < words.size(); i += 2) {
    const std::string_view stem = words[i].substr(0, words[i].find_first_of("0123456789")),
                           digits = words[i].substr(stem.size());
    FlatAnimation& frames = animations.emplace_back();
    for (int n = 0; n < to_int(words[i + 1]); ++n)
      frames.push_back(
          fmt::format("{}{:0{}}", stem, to_int(digits).value_or(0) + n, digits.size()));
  }
  return animations;
}

Bytes mirrored(ByteView patch) {
  IndexedImage image = patch_pixels(patch);
  for (int y = 0; y < image.height; ++y) {
    std::ranges::reverse(image.row(y));
    if (!image.holes.empty()) std::ranges::reverse(image.holes.row(y));
  }
  return encode_doom_patch(image, true);
}

}  // namespace

void settle_sprites(DoomMod& mod) {
  if (mod.sprites.empty()) return;
  std::vector<std::string> names(mod.sprites.size());
  std::ranges::transform(mod.sprites, names.begin(), &Lump::name);
  const std::vector<std::string> inherited = mod.game.names_in("sprites");
  const std::string folder = Path(mod.sprites[0].source).parent_path().generic_string();
  for (const Message& fault : check_sprite_lumps(names, inherited, mod.game.engine()))
    mod.product.errors.push_back({fault, folder});
  append(mod.product.notes, list_kept_frames(names, inherited));
  for (const KeptView& view : find_split_pairs(names, inherited)) {
    const Bytes patch = mod.game.read(view.lump);
    mod.sprites.push_back({view.name, view.is_mirrored ? mirrored(patch) : patch});
    mod.product.notes.push_back(
        fmt::format("{} was added from the game's {}, whose other half the mod replaces", view.name,
                    view.lump));
  }
}

// Merging a mod puts its flats after the game's, and the engine animates every flat that lies
// between an animation's first and last names. So a mod must have each animation whole, or not at
// all.
void settle_flats(DoomMod& mod) {
  for (const FlatAnimation& frames : flat_animations(mod.game)) {
    const auto is_frame = [&](const Lump& lump) {
      return std::ranges::count(frames, lump.name) != 0;
    };
    const auto first = std::ranges::find_if(mod.flats, is_frame);
    if (first == mod.flats.end()) continue;
    std::vector<Lump> whole;
    std::vector<std::string> added, missing;
    for (const std::string& name : frames) {
      if (const auto own = std::ranges::find(mod.flats, name, &Lump::name);
          own != mod.flats.end()) {
        whole.push_back(*own);
      } else {
        whole.push_back({name, mod.game.read(name)});
        (mod.game.folder_of(name) == "flats" ? added : missing).push_back(name);
      }
    }
    if (!missing.empty())
      mod.refuse(*first,
                 Message::format(
                     "it is a frame of an animation, which also needs {}; add {} to flats/{}",
                     join(missing, ", "), missing.size() > 1 ? "them" : "it",
                     mod.game.is_known() ? "" : Message::format(", or give {}", Flag("--iwad"))));
    if (!added.empty())
      mod.product.notes.push_back(
          fmt::format("{} came from the game, to keep an animation whole", join(added, ", ")));
    const std::ptrdiff_t position = first - mod.flats.begin();
    std::erase_if(mod.flats, is_frame);
    mod.flats.insert(mod.flats.begin() + position, whole.begin(), whole.end());
  }
}

}  // namespace palkiln
