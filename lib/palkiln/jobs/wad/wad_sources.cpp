#include "palkiln/jobs/wad/wad_sources.h"

#include <algorithm>

#include "palkiln/base/file_names.h"
#include "palkiln/formats/engines/doom_picture.h"
#include "palkiln/formats/engines/wad_data.h"
#include "palkiln/formats/picture_formats.h"
#include "palkiln/sources/working_files.h"

namespace palkiln {
namespace {

using SectionKind = WadSection::Kind;

constexpr auto kFolders = std::to_array<Named<SectionKind>>({{"lumps", SectionKind::kLumps},
                                                             {"graphics", SectionKind::kGraphics},
                                                             {"sprites", SectionKind::kSprites},
                                                             {"patches", SectionKind::kPatches},
                                                             {"flats", SectionKind::kFlats},
                                                             {"colormaps", SectionKind::kColormaps},
                                                             {"textures", SectionKind::kTextures},
                                                             {"hires", SectionKind::kHires},
                                                             {"acs", SectionKind::kAcs},
                                                             {"voices", SectionKind::kVoices},
                                                             {"voxels", SectionKind::kVoxels},
                                                             {"sounds", SectionKind::kLumps},
                                                             {"music", SectionKind::kLumps},
                                                             {"maps", SectionKind::kLumps},
                                                             {"levels", SectionKind::kLumps}});

// The lumps that mods keep at their top level.
constexpr std::string_view kTopLumps =
    "ALTHUDCF ANIMATED ANIMDEFS COLORMAP COMPLVL CVARINFO DECALDEF DECORATE DEHACKED E2PAL "
    "EMAPINFO "
    "ENDOOM FONTDEFS GAMEINFO GLDEFS IWADINFO KEYCONF LANGUAGE LOADACS LOCKDEFS MAPINFO MENUDEF "
    "MODELDEF MUSINFO OPTIONS PALVERS PLAYPAL PNAMES REVERBS SBARINFO SECRETS SNDINFO SNDSEQ "
    "SWITCHES TEAMINFO TERRAIN TEXTCOLO TEXTURE1 TEXTURE2 TEXTURES TRNSLATE UMAPINFO VOXELDEF "
    "XHAIRS ZMAPINFO ZSCRIPT";

std::string lump_name_of(const Path& file) { return to_upper(lump_for_stem(file.stem().string())); }

std::optional<SectionKind> kind_named(std::string_view folder) {
  const auto found = std::ranges::find(kFolders, to_lower(folder), &Named<SectionKind>::name);
  return found == kFolders.end() ? std::nullopt : std::optional(found->value);
}

class SourceFinder {
 public:
  SourceFinder(const WadJob& job, const Game& game, const Selection& selection)
      : job_(job), game_(game), selection_(selection.uncut()) {}

  WadSources find() {
    for (const Path& input : job_.inputs) {
      if (job_.palette.engine == Engine::kQuake) {
        take_for_quake(input);
      } else if (is_folder(input)) {
        for (const Path& entry : entries_of(input)) take_for_doom(entry);
      } else {
        throw Error(
            "{}: expected a folder with sprites/, flats/, patches/, graphics/ or lumps/ in it",
            input.generic_string());
      }
    }
    return std::move(sources_);
  }

 private:
  std::vector<Path> entries_of(const Path& folder) const {
    std::vector<std::string> names;
    for (const FolderEntry& entry :
         in_context(folder.generic_string(), [&] { return list_folder(folder); })) {
      const bool is_hidden = selection_.is_hidden && selection_.is_hidden(folder / entry.name);
      if (!entry.name.starts_with('.') && !is_hidden &&
          !selection_.skips({folder / entry.name, entry.name}))
        names.push_back(entry.name);
    }
    std::ranges::sort(names, natural_less);
    drop_working_files(folder, names);
    std::vector<Path> paths(names.size());
    std::ranges::transform(names, paths.begin(),
                           [&](const std::string& name) { return folder / name; });
    return paths;
  }

  // Whatever is of no other kind is a texture.
  void take_for_quake(const Path& input) {
    if (!is_folder(input)) return sources_.by_kind[SectionKind::kTextures].push_back(input);
    for (const Path& entry : entries_of(input)) {
      if (!is_folder(entry) && !has_picture_extension(entry, read_options(job_.convert))) {
        ++sources_.skipped;
        continue;
      }
      const std::string name = to_lower(entry.filename().string());
      sources_
          .by_kind[name == "lumps"      ? SectionKind::kLumps
                   : name == "graphics" ? SectionKind::kGraphics
                                        : SectionKind::kTextures]
          .push_back(entry);
    }
  }

  void take_for_doom(const Path& entry) {
    const bool is_a_folder = is_folder(entry);
    const std::optional<SectionKind> kind =
        is_a_folder ? kind_named(entry.filename().string()) : std::nullopt;
    if (kind == SectionKind::kLumps) return take_lumps(entry);
    if (kind == SectionKind::kTextures) return take_textures(entry);
    if (kind && is_only_for_ports(*kind) && !is_for_ports(job_))
      return leave_out(
          entry,
          Message::format(
              "only source ports read this folder, so it was left out; give {}, or write a .pk3",
              Flag("--tall-patches")));
    if (kind) return sources_.by_kind[*kind].push_back(entry);
    if (!is_a_folder && has_word(kTopLumps, lump_name_of(entry))) return take_lump(entry);
    if (is_a_folder && has_word(kPathFolders, to_lower(entry.filename().string()))) {
      if (writes_pk3(job_)) return sources_.by_kind[SectionKind::kByPath].push_back(entry);
      return leave_out(entry, "a WAD has no paths, so this folder was left out; write a .pk3");
    }

    const auto is_it = [&](const Path& own) {
      return !own.empty() && normal_path(own) == normal_path(entry);
    };
    if (is_it(job_.output) || is_it(job_.iwad) || is_it(job_.palette.palette) ||
        entry.filename() == "palkiln.toml")
      return;
    leave_out(entry,
              "it was left out, being in none of sprites/, flats/, patches/, textures/, graphics/, "
              "maps/, colormaps/, sounds/, music/ and lumps/");
  }

  void leave_out(const Path& entry, Message why) {
    sources_.warnings.push_back({Warning::Kind::kLeftOut, std::move(why), entry.generic_string()});
  }

  // Source ports keep walls in textures/, and DeuTex keeps its texture lists there. The original
  // game cannot put a wall on a floor, so in a mod for that game a subfolder such as flats/ holds
  // what its name says.
  void take_textures(const Path& folder) {
    bool has_walls = false;
    for (const Path& entry : entries_of(folder)) {
      const bool is_other = is_folder(entry)
                                ? !is_for_ports(job_) && kind_named(entry.filename().string())
                                : has_word(kTopLumps, lump_name_of(entry)) &&
                                      (has_lump_extension(entry) || !has_picture_extension(entry));
      if (is_other) {
        take_for_doom(entry);
        sources_.among_walls.push_back(entry);
      }
      has_walls = has_walls || !is_other;
    }
    if (has_walls) sources_.by_kind[SectionKind::kTextures].push_back(folder);
  }

  void take_lumps(const Path& folder) try {
    for (const Path& file : InputSet({&folder, 1}, every_file(selection_)).paths()) {
      if (to_lower(folder.filename().string()) == "lumps" ||
          !has_word(".bak .dbs .backup1 .backup2 .backup3", extension_of(file)))
        take_lump(file);
    }
  } catch (const NoPictures&) {
    return;
  }

  // A file that replaces one of the game's pictures is treated as if it were in the folder for that
  // kind of picture.
  void take_lump(const Path& file) {
    const std::string name = lump_name_of(file);
    const SectionKind theirs = kind_named(game_.folder_of(name)).value_or(SectionKind::kLumps);
    const bool is_picture = has_picture_extension(file) && extension_of(file) != ".lmp";
    const bool is_table = has_word("PLAYPAL COLORMAP E2PAL", name);
    const bool moves =
        !is_table && !is_for_ports(job_) && (is_picture || theirs != SectionKind::kGraphics);
    sources_.by_kind[moves ? theirs : SectionKind::kLumps].push_back(file);
    if (name == "PLAYPAL") sources_.own_palette = file;
    if (name == kFinalePalette) sources_.finale_palette = file;
  }

  const WadJob& job_;
  const Game& game_;
  Selection selection_;
  WadSources sources_;
};

}  // namespace

bool is_only_for_ports(SectionKind kind) {
  using enum WadSection::Kind;
  return kind == kTextures || kind == kHires || kind == kAcs || kind == kVoices ||
         kind == kVoxels || kind == kByPath;
}

std::string folder_for(SectionKind kind) {
  for (const Named<SectionKind>& folder : kFolders) {
    if (folder.value == kind) return std::string(folder.name);
  }
  return {};
}

WadSources find_sources(const WadJob& job, const Game& game, const Selection& selection) {
  return SourceFinder(job, game, selection).find();
}

}  // namespace palkiln
