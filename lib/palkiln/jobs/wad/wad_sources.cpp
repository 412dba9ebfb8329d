#include "palkiln/jobs/wad/wad_sources.h"

#include <algorithm>

#include "palkiln/base/file_names.h"
#include "palkiln/formats/engines/wad_pictures.h"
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
                                                             {"sounds", SectionKind::kLumps},
                                                             {"music", SectionKind::kLumps},
                                                             {"maps", SectionKind::kLumps},
                                                             {"levels", SectionKind::kLumps}});

// The lumps that mods keep at their top level.
constexpr std::string_view kTopLumps =
    "ANIMDEFS COLORMAP CVARINFO DECALDEF DECORATE DEHACKED EMAPINFO ENDOOM FONTDEFS GAMEINFO "
    "GLDEFS KEYCONF LANGUAGE LOCKDEFS MAPINFO MENUDEF MODELDEF MUSINFO PLAYPAL PNAMES SBARINFO "
    "SNDINFO SNDSEQ TERRAIN TEXTURE1 TEXTURE2 TEXTURES UMAPINFO ZMAPINFO ZSCRIPT";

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
      if (!is_folder(entry) && !has_picture_extension(entry, read_options(job_.convert))) continue;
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
    if (kind && kind != SectionKind::kLumps) return sources_.by_kind[*kind].push_back(entry);
    if (kind) return take_lumps(entry);
    if (!is_a_folder && has_word(kTopLumps, lump_name_of(entry))) return take_lump(entry);
    // DeuTex keeps its lists of textures there.
    if (is_a_folder && to_lower(entry.filename().string()) == "textures") {
      for (const Path& inner : entries_of(entry)) take_for_doom(inner);
      return;
    }

    const auto is_it = [&](const Path& own) {
      return !own.empty() && normal_path(own) == normal_path(entry);
    };
    if (is_it(job_.output) || is_it(job_.iwad) || is_it(job_.palette.palette) ||
        entry.filename() == "palkiln.toml")
      return;
    sources_.warnings.push_back({Warning::Kind::kLeftOut,
                                 "it was left out, being in none of sprites/, flats/, patches/, "
                                 "graphics/, maps/, colormaps/, sounds/, music/ and lumps/",
                                 entry.generic_string()});
  }

  void take_lumps(const Path& folder) try {
    for (const Path& file : InputSet({&folder, 1}, {.selection = selection_,
                                                   .opens_archives = false,
                                                   .is_wanted = [](const Path&) { return true; }})
                                .paths()) {
      if (to_lower(folder.filename().string()) == "lumps" ||
          !has_word(".bak .dbs .backup1 .backup2 .backup3", extension_of(file)))
        take_lump(file);
    }
  } catch (const NoPictures&) {
    return;
  }

  // One that replaces a picture of the game's is treated as it would be in the right folder.
  void take_lump(const Path& file) {
    const std::string name = lump_name_of(file);
    const SectionKind theirs = kind_named(game_.folder_of(name)).value_or(SectionKind::kLumps);
    const bool is_picture = has_picture_extension(file) && extension_of(file) != ".lmp";
    const bool is_table = has_word("PLAYPAL COLORMAP", name);
    const bool moves =
        !is_table && !is_for_ports(job_) && (is_picture || theirs != SectionKind::kGraphics);
    sources_.by_kind[moves ? theirs : SectionKind::kLumps].push_back(file);
    if (name == "PLAYPAL") sources_.own_palette = file;
  }

  const WadJob& job_;
  const Game& game_;
  Selection selection_;
  WadSources sources_;
};

}  // namespace

WadSources find_sources(const WadJob& job, const Game& game, const Selection& selection) {
  return SourceFinder(job, game, selection).find();
}

}  // namespace palkiln
