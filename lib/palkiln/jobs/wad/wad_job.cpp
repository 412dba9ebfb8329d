#include "palkiln/jobs/wad/wad_job.h"

#include <algorithm>
#include <map>

#include "palkiln/base/lists.h"
#include "palkiln/formats/engines/quake_names.h"
#include "palkiln/jobs/bound_job.h"
#include "palkiln/jobs/wad/doom_mod.h"
#include "palkiln/jobs/wad/wad_sources.h"
#include "palkiln/options/shared_options.h"

namespace palkiln {
namespace {

using Sections = std::map<WadSection::Kind, std::vector<Lump>>;

// Two lumps of one name would hide each other. A wall patch may share a flat's name, since
// `settle_textures` then renames the patch.
void check_names(std::initializer_list<const std::vector<Lump>*> sections, Product& product) {
  std::map<std::string, std::string> owners;
  for (const std::vector<Lump>* lumps : sections) {
    for (const Lump& lump : *lumps) {
      const auto [owner, is_new] = owners.emplace(lump.name, lump.source);
      const Failure clash{fmt::format("{} and {} would both be the lump {}; rename one",
                                      owner->second, lump.source, lump.name)};
      if (!is_new && std::ranges::count(product.errors, clash) == 0)
        product.errors.push_back(clash);
    }
  }
}

// Keeps only the last of lumps that have the same name and bytes. A PK3 may hold one sound twice,
// for two source ports, and so may a folder that was unpacked from it.
void drop_copies(std::vector<Lump>& lumps) {
  std::map<std::string, const Lump*> last;
  for (const Lump& lump : lumps) last[lump.name] = &lump;
  std::vector<Lump> kept;
  for (Lump& lump : lumps) {
    const Lump* later = last[lump.name];
    if (later == &lump || later->bytes != lump.bytes) kept.push_back(std::move(lump));
  }
  lumps = std::move(kept);
}

void finish(const WadJob& job, Bytes bytes, std::size_t lump_count, Product& product) {
  product.files = {{job.output, std::move(bytes)}};
  product.summary =
      fmt::format("wrote {} to {}", count_of(lump_count, "lump"), job.output.generic_string());
  product.figures = {{"output", job.output.generic_string()}, {"lump_count", lump_count}};
}

void make_quake_wad(const WadJob& job, Sections sections, Product& product) {
  std::vector<Lump> all;
  for (auto& [kind, lumps] : sections) append(all, std::move(lumps));
  check_names({&all}, product);
  append(product.warnings, check_quake_animations(all));
  if (product.errors.empty()) finish(job, encode_wad2(all), all.size(), product);
}

void make_doom_mod(const WadJob& job, const Game& game, const Palette& palette, Sections sections,
                   Product& product) {
  using enum WadSection::Kind;
  DoomMod mod{game,
              palette,
              product,
              is_for_ports(job),
              sections[kLumps],
              sections[kGraphics],
              sections[kSprites],
              sections[kPatches],
              sections[kFlats],
              sections[kColormaps]};
  for (auto& [kind, lumps] : sections) {
    if (!is_only_for_ports(kind)) continue;
    check_names({&lumps}, product);
    (kind == kTextures && !mod.is_for_ports ? mod.walls : mod.port_sections[folder_for(kind)]) =
        std::move(lumps);
  }
  gather_maps(mod);
  drop_copies(mod.plain);
  check_names({&mod.plain, &mod.graphics, &mod.sprites, &mod.patches}, product);
  check_names({&mod.plain, &mod.graphics, &mod.sprites, &mod.flats}, product);
  if (!product.errors.empty()) return;
  check_names({&mod.plain, &mod.colormaps}, product);
  settle_tables(mod);
  check_lumps(mod);
  settle_sprites(mod);
  settle_flats(mod);
  settle_textures(mod);
  check_graphics(mod);
  check_maps(mod);
  if (!writes_pk3(job)) settle_runs(mod);
  if (!product.errors.empty()) return;
  const std::vector<Lump> all = wad_lumps(mod);
  finish(job, writes_pk3(job) ? encode_pk3(mod) : encode_pwad(all),
         all.size() + mod.port_sections[""].size(), product);
}

// The game shows a mod in the mod's own palette, or in the game's if the mod has none.
LoadedPalette palette_for(const WadJob& job, const Path& own) {
  PaletteOptions options = job.palette;
  options.engine = options.engine.value_or(Engine::kDoom);
  const Path shown = own.empty() ? job.iwad : own;
  if (options.palette.empty()) options.palette = shown;
  LoadedPalette loaded = load_palette(options);
  if (shown.empty() || shown == options.palette) return loaded;

  options.palette = shown;
  options.read = {};
  LoadedPalette games = load_palette(options);
  if (colors_of(games.palette) == colors_of(loaded.palette)) return loaded;
  games.warnings.push_back(
      {Warning::Kind::kMismatch,
       fmt::format("the game shows the mod in this palette, so {} was not used{}", loaded.name,
                   own.empty() ? "; to change that, add it as lumps/PLAYPAL" : ""),
       games.name});
  return games;
}

}  // namespace

OptionList options_of(WadJob& job) {
  OptionList list;
  list.inputs(
          job.inputs,
          "Folders with sprites/, flats/, patches/, graphics/ and lumps/; for Quake, of textures")
      .is_required = true;
  list.output("FILE", job.output, "The WAD to write, or a .pk3");
  list.input("iwad", job.iwad, "The game's WAD: for its textures, its sprites and its palette")
      .is_common = true;
  add_tall_patches_option(list, job.tall_patches);
  add_palette_options(list, job.palette, PaletteUse::kBaking);
  add_convert_options(list, job.convert);
  add_material_options(list, job.convert);
  list.share(job.convert);
  list.idle_if(
      "for Quake, whose WADs have no sprites", [&] { return job.palette.engine == Engine::kQuake; },
      job.convert.origin, job.convert.outline, job.convert.trim);
  return list;
}

Plan plan(const WadJob& job, const PlanContext& context) {
  if (job.palette.engine == Engine::kBuild)
    throw UsageError("Build has no WADs; {} can be doom, heretic, hexen or quake",
                     Flag("--engine"));
  if (job.palette.engine == Engine::kQuake && (!job.iwad.empty() || writes_pk3(job)))
    throw UsageError("{} and PK3 are for Doom's family, not Quake", Flag("--iwad"));

  const auto game = std::make_shared<const Game>(job.iwad, job.palette.engine);
  const WadSources sources = find_sources(job, *game, context.selection);
  LoadedPalette loaded = palette_for(job, sources.own_palette);
  append(loaded.warnings, sources.warnings);

  std::vector<WadSection> sections;
  Step step{.output = job.output};
  std::size_t skipped = sources.skipped;
  PlanContext only_walls = context;
  only_walls.selection.is_hidden = [others = sources.among_walls,
                                    is_output = context.selection.is_hidden](const Path& path) {
    return std::ranges::count(others, path) != 0 || (is_output && is_output(path));
  };
  for (const auto& [kind, paths] : sources.by_kind) {
    const WadSection& section = sections.emplace_back(
        kind, paths, job, loaded, kind == WadSection::Kind::kTextures ? only_walls : context,
        sources.finale_palette);
    append(step.inputs, section.files());
    skipped += section.skipped();
  }
  if (step.inputs.empty()) {
    throw NoPictures(
        "{}: no pictures or lumps are in it; for Doom they go in sprites/, flats/, patches/, "
        "graphics/ and lumps/",
        job.inputs.at(0).generic_string());
  }
  if (!job.iwad.empty()) step.inputs.push_back(job.iwad);
  step.make = [job, game, sections, palette = loaded.palette] {
    Product product;
    Sections lumps;
    for (const WadSection& section : sections)
      lumps[section.kind()] = section.make_lumps(*game, product);
    if (!product.errors.empty()) return product;
    if (job.palette.engine == Engine::kQuake) {
      make_quake_wad(job, std::move(lumps), product);
    } else {
      make_doom_mod(job, *game, palette, std::move(lumps), product);
    }
    return product;
  };
  Plan whole = single_step(loaded, step);
  whole.skipped = skipped;
  return whole;
}

BoundJob bind_wad_job() { return bind_job<WadJob>(); }

}  // namespace palkiln
