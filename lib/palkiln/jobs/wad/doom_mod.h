#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "palkiln/jobs/wad/game.h"
#include "palkiln/plan/plan.h"

namespace palkiln {

/// The lumps of a mod for Doom's family, on their way to a file that the game will load. The
/// functions here fill in what is plainly meant, and give the product an error for what cannot be
/// mended.
struct DoomMod {
  const Game& game;
  const Palette& palette;  ///< The palette in which the game will show the mod.
  Product& product;
  bool is_for_ports = false;  ///< The limits of the original engines do not matter.

  std::vector<Lump> plain, graphics, sprites, patches, flats, colormaps;
  std::vector<Lump> walls;  ///< Pictures that are to be whole textures in the original game.
  /// The sections that only source ports read, by their folders.
  std::map<std::string, std::vector<Lump>> port_sections;
  std::vector<std::vector<Lump>> maps;  ///< Each is its marker, and then its lumps.
  /// Every texture of the game and the mod. Filled by `settle_textures`.
  std::vector<std::string> texture_names;

  void refuse(const Lump& lump, Message why) const {
    product.errors.push_back({std::move(why), lump.source});
  }
  void warn(const Lump& lump, Message what) const {
    product.warnings.push_back({Warning::Kind::kEngine, std::move(what), lump.source});
  }

  /// Calls `work` for each of `lumps`, and refuses those for which it throws Error.
  template <class Lumps, class Work>
  void for_each(Lumps& lumps, Work work) const {
    for (auto& lump : lumps) {
      try {
        work(lump);
      } catch (const Error& error) {
        refuse(lump, error.message());
      }
    }
  }

  /// The lump that the game will find by this name, if the mod has one. Maps are left aside.
  const Lump* find(std::string_view name) const;
};

/// The colours of Heretic's E2PAL, from the lump or from a palette file of any format.
std::vector<Srgb8> finale_colors(ByteView bytes);

/// The textures that the mod's maps show between two sectors, as a grate or a banner hangs.
std::set<std::string> hanging_textures(const DoomMod& mod);

// The stages of making a mod, to be called in this order.

/// Takes the maps out of `plain`.
void gather_maps(DoomMod& mod);

/// Checks and completes PLAYPAL, and the look-up tables that must fit it.
void settle_tables(DoomMod& mod);
/// Refuses lumps that the game cannot read, or that would hide a game's lump of another kind.
void check_lumps(const DoomMod& mod);

void settle_sprites(DoomMod& mod);
void settle_flats(DoomMod& mod);
void settle_textures(DoomMod& mod);
void check_graphics(const DoomMod& mod);
void check_maps(const DoomMod& mod);
/// Completes the runs of lumps that Heretic and Hexen find by position.
void settle_runs(DoomMod& mod);

/// All the mod's lumps, in the order that a WAD needs, with markers.
std::vector<Lump> wad_lumps(const DoomMod& mod);

/// A zip that both GZDoom and Woof read whole.
Bytes encode_pk3(const DoomMod& mod);

}  // namespace palkiln
