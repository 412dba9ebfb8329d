#include "draft.h"

#include <algorithm>

#include "palkiln/base/context.h"
#include "palkiln/base/limits.h"
#include "palkiln/platform/files.h"

namespace palkiln {
namespace {

Project parse(const Draft& draft) {
  return in_context(draft.file.generic_string(),
                    [&] { return parse_project(draft.project, draft.file); });
}

Path main_palette(const Project& project) {
  const auto named = std::ranges::find(project.palette_settings, "palette", &Setting::name);
  if (named == project.palette_settings.end())
    throw Error("{}: it names no palette; add one at the top, as palette = \"desert\"",
                project.file.generic_string());
  return named->values.at(0);
}

}  // namespace

Draft with_saved_palette(Draft draft) {
  try {
    draft.palette_file = main_palette(parse(draft));
  } catch (const Error&) {
    if (draft.palette_file.empty()) throw;
  }
  const std::optional<FileStatus> status = file_status(draft.palette_file);
  draft.palette.clear();
  if (status && status->is_regular && status->size <= kMaxSmallFileBytes)
    draft.palette = in_context(draft.palette_file.generic_string(),
                               [&] { return read_file(draft.palette_file); });
  return draft;
}

bool is_on_show(const ProjectTable& table, const Draft& draft) {
  const std::optional<PaletteOptions> palette = table.job.palette();
  return palette && palette->palette == draft.palette_file;
}

const ProjectTable* find_colormap(const Project& project, const Draft& draft) {
  const auto found = std::ranges::find_if(project.tables, [&](const ProjectTable& table) {
    return table.kind->name == "colormap" && is_on_show(table, draft);
  });
  return found == project.tables.end() ? nullptr : &*found;
}

void ensure_colormap(Draft& draft) {
  if (find_colormap(parse(draft), draft) != nullptr) return;
  TomlText text(draft.project);
  std::string table = "[[colormap]]\noutput = \"out/colormap.bin\"\n";
  if (text.root().find("palette") == nullptr) {
    const Path& path = draft.palette_file;
    const Path named = is_built_in_palette(path) ? path : path_from(draft.file.parent_path(), path);
    table += fmt::format("palette = {}\n", toml_string(named.generic_string()));
  }
  text.append(table);
  draft.project = text.bytes();
}

Project project_of(const Draft& draft) {
  Project project = parse(draft);
  if (find_colormap(project, draft) == nullptr) {
    Draft lit = draft;
    ensure_colormap(lit);
    project = parse(lit);
  }
  if (find_colormap(project, draft) == nullptr)
    throw Error("{}: it no longer names the palette {}", draft.file.generic_string(),
                draft.palette_file.generic_string());
  if (draft.palette.empty()) return project;
  const auto unsaved =
      std::make_shared<const UnsavedPalette>(UnsavedPalette{draft.palette_file, draft.palette});
  for (ProjectTable& table : project.tables) table.unsaved = unsaved;
  return project;
}

LoadedPalette palette_of(const Draft& draft) {
  const Project project = project_of(draft);
  return load_palette(*under_rules(*find_colormap(project, draft), {}).palette());
}

Path unused_name(const Path& folder, const std::string& name) {
  Path path = folder / (name + ".toml");
  for (int number = 2; file_status(path); ++number)
    path = folder / fmt::format("{}-{}.toml", name, number);
  return path;
}

}  // namespace palkiln
