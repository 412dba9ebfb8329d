// A mod's palette, and the look-up tables that must fit it.

#include "palkiln/analysis/colormap_quality.h"
#include "palkiln/color/ciede2000.h"
#include "palkiln/colormap/engine_tables.h"
#include "palkiln/colormap/shade_target.h"
#include "palkiln/formats/engines/doom_picture.h"
#include "palkiln/formats/engines/table_file.h"
#include "palkiln/formats/palettes/codecs.h"
#include "palkiln/formats/png/png.h"
#include "palkiln/jobs/wad/doom_mod.h"
#include "palkiln/quantize/nearest.h"

namespace palkiln {
namespace {

constexpr std::size_t kLitBytes = std::size_t{kDoomShades} * kPaletteSize;

Bytes colormap_for(const DoomMod& mod, Srgb8 fade = kBlack) {
  return make_doom_colormap(mod.palette, mod.game.engine(), {.fade = fade}).pixels;
}

// The lump may be a palette in any format. The tinted palettes that the game flashes are added if
// they are missing.
void settle_playpal(const DoomMod& mod, Lump& lump) {
  const bool is_hexen = mod.game.engine() == Engine::kHexen;
  const PaletteFile file = decode_palette(lump.bytes);
  if (!file.is_doom || lump.bytes.size() < std::size_t{768} * (is_hexen ? 28 : 14))
    lump.bytes = is_hexen ? encode_hexen_playpal({file.colors}) : encode_playpal({file.colors});
}

// True if the colormap was made before some entries got quite other colours. There are two signs:
// columns leap to a far colour and straight back, or they leap between entries that are close in
// the game's own palette. A leap to about the nearest entry does not count, since the classic
// colormap makes many such leaps.
bool predates_an_edit(const DoomMod& mod, const Shades& shades) {
  constexpr double kLeap = 25, kStep = 12;  // In CIEDE2000.
  const Bytes games = mod.game.read("PLAYPAL");
  const Palette old = games.empty() ? mod.palette : Palette{decode_playpal(games, {}).colors};
  const auto gap = [](const Palette& palette, std::uint8_t one, std::uint8_t other) {
    return ciede2000(to_cielab(palette[one]), to_cielab(palette[other]));
  };
  const PaletteScan classic(mod.palette, mod.palette.visible(), Metric::kEuclidean);
  std::array<int, kPaletteSize> visits{}, excursions{};
  int new_leaps = 0;
  for (const std::uint8_t column : mod.palette.visible().indices()) {
    Bytes path;
    std::vector<Srgb8> targets;
    for (int row = 0; row < shades.count(); ++row) {
      const std::uint8_t cell = shades.at(column, row, 0);
      if (!path.empty() && cell == path.back()) continue;
      path.push_back(cell);
      targets.push_back(to_srgb8(true_shade(mod.palette[column], 1.0 * row / shades.count(), {})));
    }
    const auto is_needless = [&](std::size_t i) {
      return gap(mod.palette, path[i], classic.nearest(targets[i])) > kStep;
    };
    for (std::size_t i = 1; i < path.size(); ++i) {
      const double now = gap(mod.palette, path[i - 1], path[i]),
                   then = gap(old, path[i - 1], path[i]);
      const bool leaps = now > kLeap && (is_needless(i) || is_needless(i - 1));
      new_leaps += (leaps && then < kStep ? 1 : 0) - (then > kLeap && now < kStep ? 1 : 0);
      if (i + 1 == path.size()) continue;
      ++visits[path[i]];
      if (leaps && gap(mod.palette, path[i - 1], path[i + 1]) < kStep) ++excursions[path[i]];
    }
  }
  for (int entry = 0; entry < kPaletteSize; ++entry) {
    if (excursions[entry] > 1 && 2 * excursions[entry] > visits[entry]) return true;
  }
  return new_leaps > 1;
}

// Checks a colormap lump. If it holds only the shades, adds the rows that the game reads after
// them.
void settle_colormap(const DoomMod& mod, Lump& lump) {
  if (is_png(lump.bytes)) lump.bytes = decode_colormap(lump.bytes).table.pixels;
  if (lump.bytes.size() < kLitBytes)
    throw Error(
        "it has {} bytes, and Doom reads 34 rows of 256; make it with `colormap --engine doom`",
        lump.bytes.size());
  const Shades shades{decode_colormap(ByteView(lump.bytes).first(kLitBytes)).table};
  if (lump.name == "COLORMAP" &&
      (is_for_another_palette(mod.palette, shades) || predates_an_edit(mod, shades)))
    throw Error(
        "this COLORMAP was made for another palette than the mod's; delete it, and one will be "
        "made");
  if (lump.bytes.size() > kLitBytes + kPaletteSize) return;
  const Bytes whole = colormap_for(mod);
  lump.bytes.insert(lump.bytes.end(), whole.begin() + std::ssize(lump.bytes), whole.end());
}

// The game's own tables suit only its own palette.
void add_missing_tables(DoomMod& mod) {
  const Bytes games = mod.game.read("PLAYPAL");
  const Palette old{games.empty() ? std::vector<Srgb8>() : decode_playpal(games, {}).colors};
  if (!games.empty() && colors_of(old) == colors_of(mod.palette)) return;
  const auto add = [&](const std::string& name, const auto& make) {
    if (mod.find(name) != nullptr) return;
    mod.plain.push_back({name, make()});
    mod.product.notes.push_back(fmt::format("{} was made for the mod's palette", name));
  };
  add("COLORMAP", [&] { return colormap_for(mod); });
  if (!is_raven(mod.game.engine())) return;
  add("TINTTAB",
      [&] { return make_engine_blend_table(mod.palette, mod.game.engine(), {}).pixels; });
  if (const Bytes fog = mod.game.read("FOGMAP"); fog.size() >= kLitBytes)
    add("FOGMAP", [&] { return colormap_for(mod, old[fog[kLitBytes - 1]]); });
}

}  // namespace

std::vector<Srgb8> finale_colors(ByteView bytes) {
  return bytes.size() == 3 * kPaletteSize ? read_triples(bytes) : decode_palette(bytes).colors;
}

void settle_tables(DoomMod& mod) {
  mod.for_each(mod.plain, [&](Lump& lump) {
    if (lump.name == "PLAYPAL") settle_playpal(mod, lump);
    if (lump.name == "COLORMAP") settle_colormap(mod, lump);
    if (lump.name == kFinalePalette) {
      lump.bytes = encode_playpal({finale_colors(lump.bytes)});
      lump.bytes.resize(3 * kPaletteSize);
    }
  });
  mod.for_each(mod.colormaps, [&](Lump& lump) { settle_colormap(mod, lump); });
  if (mod.find("PLAYPAL") != nullptr) add_missing_tables(mod);
}

}  // namespace palkiln
