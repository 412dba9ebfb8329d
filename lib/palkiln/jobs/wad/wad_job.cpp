#include "palkiln/jobs/wad/wad_job.h"

#include <algorithm>
#include <array>
#include <bit>
#include <map>

#include "palkiln/base/context.h"
#include "palkiln/base/names.h"
#include "palkiln/formats/engines/doom_picture.h"
#include "palkiln/formats/engines/doom_sprites.h"
#include "palkiln/formats/engines/doom_textures.h"
#include "palkiln/formats/engines/wad_pictures.h"
#include "palkiln/formats/picture_formats.h"
#include "palkiln/jobs/wad/wad_section.h"
#include "palkiln/options/shared_options.h"
#include "palkiln/platform/files.h"
#include "palkiln/sources/wad_file.h"

namespace palkiln {
namespace {

using Kind = WadSection::Kind;

constexpr auto kDoomFolders = std::to_array<Named<Kind>>({{"lumps", Kind::kLumps},
                                                          {"graphics", Kind::kGraphics},
                                                          {"sprites", Kind::kSprites},
                                                          {"patches", Kind::kPatches},
                                                          {"flats", Kind::kFlats}});

// The doubled letters are what Chocolate Doom's -merge and the source ports look for.
constexpr auto kMarkers = std::to_array<Named<Kind>>(
    {{"SS", Kind::kSprites}, {"PP", Kind::kPatches}, {"FF", Kind::kFlats}});

// Sorts what is in the input folders by kind. For Quake, whatever is of no other kind is a texture.
std::map<Kind, std::vector<Path>> find_sources(const WadJob& job, const Selection& selection,
                                               WarningList& warnings) {
  const bool is_quake = job.palette.engine == Engine::kQuake;
  std::map<Kind, std::vector<Path>> sources;
  for (const Path& input : job.inputs) {
    if (!is_folder(input)) {
      if (!is_quake)
        throw Error(
            "{}: expected a folder with sprites/, flats/, patches/, graphics/ or lumps/ in it",
            input.generic_string());
      sources[Kind::kTextures].push_back(input);
      continue;
    }
    std::vector<FolderEntry> entries =
        in_context(input.generic_string(), [&] { return list_folder(input); });
    std::ranges::sort(entries, natural_less, &FolderEntry::name);
    for (const FolderEntry& entry : entries) {
      if (entry.name.starts_with('.') ||
          (!entry.is_folder && !has_picture_extension(entry.name, job.convert.read)))
        continue;
      if (!entry.is_folder && selection.is_made && selection.is_made(input / entry.name)) continue;
      const auto* folder =
          std::ranges::find(kDoomFolders, to_lower(entry.name), &Named<Kind>::name);
      if (folder != kDoomFolders.end() && (!is_quake || folder->value <= Kind::kGraphics)) {
        sources[folder->value].push_back(input / entry.name);
      } else if (is_quake) {
        sources[Kind::kTextures].push_back(input / entry.name);
      } else {
        warnings.push_back(
            {Warning::Kind::kLeftOut,
             "it was left out, being none of sprites/, flats/, patches/, graphics/ and lumps/",
             (input / entry.name).generic_string()});
      }
    }
  }
  return sources;
}

// Only flats have names of their own; any other two lumps of one name would hide each other.
void check_names(const WadSection& section, std::span<const Lump> lumps,
                 std::map<std::string, std::string>& owners, Product& product) {
  for (std::size_t i = 0; i < lumps.size(); ++i) {
    if (lumps[i].name.empty()) continue;
    const std::string file = section.inputs()[i].name();
    const auto [owner, is_new] =
        owners.emplace((section.kind() == Kind::kFlats ? "flat " : "") + lumps[i].name, file);
    if (!is_new)
      product.errors.push_back({fmt::format("{} and {} would both be the lump {}; rename one",
                                            owner->second, file, lumps[i].name)});
  }
}

void check_sprites(const WadJob& job, std::span<const Lump> lumps, Product& product) {
  std::vector<std::string> names, inherited;
  for (const Lump& lump : lumps) names.push_back(lump.name);
  for (const WadPicture& picture :
       job.iwad.empty() ? std::vector<WadPicture>() : list_pictures(open_wad(job.iwad))) {
    if (picture.folder == "sprites") inherited.push_back(picture.entry.name);
  }
  for (const std::string& fault : check_sprite_lumps(names, inherited))
    product.errors.push_back({fault, job.output.generic_string()});
  product.notes = list_kept_frames(names, inherited);
}

std::vector<Lump> textures_for(const WadJob& job, std::span<const Lump> patches, Product& product) {
  if (job.iwad.empty()) {
    product.warnings.push_back(
        {Warning::Kind::kEngine,
         "without --iwad, wall patches only replace the game's; new ones do not become textures"});
    return {};
  }
  std::vector<WallPatch> walls;
  for (const Lump& patch : patches) {
    const Size size =
        walls.emplace_back(WallPatch{patch.name, decode_doom_patch(patch.bytes).size()}).size;
    if (const unsigned width = size.width; !std::has_single_bit(width)) {
      product.warnings.push_back(
          {Warning::Kind::kEngine,
           fmt::format("patch {} is {} wide; as a texture, Doom repeats it after {}", patch.name,
                       width, std::bit_floor(width))});
    }
  }
  return extend_textures(open_wad(job.iwad), walls);
}

// Doom reads these two without looking at their size.
void check_tables(std::span<const Lump> lumps, const std::map<std::string, std::string>& owners,
                  Product& product) {
  for (const Lump& lump : lumps) {
    const bool is_colormap = lump.name == "COLORMAP";
    const std::size_t needed = is_colormap ? 33 * 256 : lump.name == "PLAYPAL" ? 14 * 768 : 0;
    if (lump.bytes.size() >= needed) continue;
    product.warnings.push_back(
        {Warning::Kind::kEngine,
         fmt::format(
             "it has {} bytes, and Doom reads {}; make it with {}", lump.bytes.size(), needed,
             is_colormap ? "`colormap --engine doom`" : "`palette convert --format playpal`"),
         owners.at(lump.name)});
  }
}

Product make_wad(const WadJob& job, std::span<const WadSection> sections, const Palette& palette) {
  Product product;
  std::vector<Lump> all;
  std::map<std::string, std::string> owners;
  for (const WadSection& section : sections) {
    std::vector<Lump> lumps = section.make_lumps(product);
    check_names(section, lumps, owners, product);
    if (lumps.empty() || !product.errors.empty()) continue;
    if (section.kind() == Kind::kLumps) check_tables(lumps, owners, product);
    in_context(job.iwad.generic_string(), [&] {
      if (section.kind() == Kind::kSprites) check_sprites(job, lumps, product);
      const bool lists_own_textures = owners.contains("PNAMES") || owners.contains("TEXTURE1");
      if (section.kind() == Kind::kPatches && !lists_own_textures)
        std::ranges::move(textures_for(job, lumps, product), std::back_inserter(all));
    });
    const std::string marker(name_of(section.kind(), kMarkers));
    if (!marker.empty()) all.push_back({marker + "_START"});
    std::ranges::move(lumps, std::back_inserter(all));
    if (!marker.empty()) all.push_back({marker + "_END"});
  }
  if (!product.errors.empty()) return product;
  if (!job.iwad.empty() && !owners.contains("PLAYPAL") &&
      load_palette({.palette = job.iwad}).palette.colors != palette.colors) {
    product.warnings.push_back({Warning::Kind::kMismatch,
                                "the game will show these pictures in its own palette, and they "
                                "were made with another; give it to -p too, or add lumps/PLAYPAL",
                                job.iwad.generic_string()});
  }
  product.files = {
      {job.output, job.palette.engine == Engine::kQuake ? encode_wad2(all) : encode_pwad(all)}};
  product.summary =
      fmt::format("wrote {} to {}", count_of(all.size(), "lump"), job.output.generic_string());
  product.figures = {{"output", job.output.generic_string()}, {"lump_count", all.size()}};
  return product;
}

}  // namespace

OptionList options_of(WadJob& job) {
  OptionList list;
  list.inputs(
          "input", job.inputs,
          "Folders with sprites/, flats/, patches/, graphics/ and lumps/; for Quake, of textures")
      .is_required = true;
  list.output("FILE", job.output, "The WAD to write");
  list.input("iwad", job.iwad,
             "The game's WAD: for its textures, its sprites and, without -p, its palette");
  add_tall_patches_option(list, job.tall_patches);
  add_palette_options(list, job.palette);
  add_metric_option(list, job.convert.bake.quantize.metric);
  add_convert_options(list, job.convert);
  list.idle_if("origin outline trim", "for Quake, whose WADs have no sprites",
               [&] { return job.palette.engine == Engine::kQuake; });
  return list;
}

Plan plan(const WadJob& job, const PlanContext& context) {
  if (job.palette.engine == Engine::kBuild)
    throw UsageError("Build has no WADs; --engine can be doom, heretic, hexen or quake");
  if (job.palette.engine == Engine::kQuake && (!job.iwad.empty() || job.tall_patches))
    throw UsageError("--iwad and --tall-patches are for Doom's family, not Quake");
  PaletteOptions options = job.palette;
  options.engine = options.engine.value_or(Engine::kDoom);
  if (options.palette.empty()) options.palette = job.iwad;
  LoadedPalette loaded = load_palette(options);

  std::vector<WadSection> sections;
  Step step{.output = job.output};
  for (const auto& [kind, sources] : find_sources(job, context.selection, loaded.warnings)) {
    std::ranges::move(
        sections.emplace_back(kind, sources, job, loaded.palette, context.selection).files(),
        std::back_inserter(step.inputs));
  }
  if (step.inputs.empty()) {
    throw NoPictures(
        "{}: no pictures or lumps are in it; for Doom they go in sprites/, flats/, patches/, "
        "graphics/ and lumps/",
        job.inputs.at(0).generic_string());
  }
  if (!job.iwad.empty()) step.inputs.push_back(job.iwad);
  step.make = [job, sections, palette = loaded.palette] {
    return make_wad(job, sections, palette);
  };
  return single_step(loaded, step);
}

}  // namespace palkiln
