#include "draft.h"

#include <algorithm>

#include "palkiln/base/context.h"
#include "palkiln/base/limits.h"
#include "palkiln/base/lists.h"
#include "palkiln/formats/toml_text.h"
#include "palkiln/project/palette_tracker.h"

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

std::shared_ptr<UnsavedFiles> files_of(const Draft& draft) {
  auto files = std::make_shared<UnsavedFiles>();
  files->put(draft.file, draft.project);
  if (!draft.palette.empty()) files->put(draft.palette_file, draft.palette);
  return files;
}

// Finds the project's stale settings, and returns `finish(palettes, stale)`. Throws Error if only
// the user can tell what a setting should say.
template <class Finish>
auto check_settings(const SettledDraft& settled, Finish finish) {
  const ReadingFrom reading(*settled.files);
  const Project project = parse(settled.draft);
  BuildCache cache(project.file);
  PaletteTracker palettes(project, cache, settled.answers);
  std::vector<StaleSetting> stale;
  for (const ProjectTable& table : project.tables) append(stale, palettes.find_stale(table));
  for (const StaleSetting& one : stale) {
    if (one.text.empty()) throw Error("{}", one.complaint.line());
  }
  return finish(palettes, stale);
}

}  // namespace

Bytes palette_bytes(const Path& file) {
  const std::optional<FileStatus> status = file_status(file);
  if (!status || !status->is_regular || status->size > kMaxSmallFileBytes) return {};
  return in_context(file.generic_string(), [&] { return read_file(file); });
}

void read_saved_palette(Draft& draft) {
  try {
    draft.palette_file = main_palette(parse(draft));
  } catch (const Error&) {
    if (draft.palette_file.empty()) throw;
  }
  draft.palette = palette_bytes(draft.palette_file);
}

LoadedPalette palette_of(const Draft& draft) {
  const auto files = files_of(draft);
  const ReadingFrom reading(*files);
  const Project project = project_of(draft);
  PaletteOptions options = *find_colormap(project, draft)->job.palette();
  options.cycle.reset();
  return load_palette(options);
}

SettledDraft settle(const Draft& draft, const Draft& saved, std::shared_ptr<GitHistory> git) {
  const auto files = files_of(draft);
  if (!saved.lock.empty()) files->put(lock_of(saved.file), saved.lock);
  SettledDraft settled{draft, {}, files, {.renumbers = true, .git = std::move(git)}};
  Answers& answers = settled.answers;
  if (!draft.has_palette_of(saved))
    answers.edit = {saved.palette_file, draft.palette_file,
                    edit_between(saved.layout, draft.layout)};
  if (draft.project_is_for)
    answers.project_is_for = edit_between(*draft.project_is_for, draft.layout);
  const auto renumber = [](PaletteTracker& palettes, std::span<const StaleSetting> stale) {
    return stale.empty() ? std::vector<OutputFile>() : palettes.renumbered_files(stale);
  };
  for (const OutputFile& file : check_settings(settled, renumber)) {
    files->put(file.path, file.bytes);
    if (file.path == draft.file) settled.draft.project = file.bytes;
    if (file.path != draft.file && file.path != lock_of(draft.file))
      settled.recipes.push_back(file);
  }
  if (std::exchange(answers.project_is_for, std::nullopt))
    answers.made_for = {draft.file.filename().string() + "=now"};
  settled.draft.project_is_for = draft.layout;
  return settled;
}

void check_saved_settings(const Draft& saved, std::shared_ptr<GitHistory> git) {
  check_settings({saved, {}, files_of(saved), {.git = std::move(git)}},
                 [](PaletteTracker& palettes, std::span<const StaleSetting> stale) {
                   if (!stale.empty() && !palettes.has_new_edit())
                     throw Error("{}", stale[0].complaint.line());
                 });
}

OutputFile settled_lock(const SettledDraft& settled) {
  return check_settings(settled, [](PaletteTracker& palettes, std::span<const StaleSetting> stale) {
    return palettes.renumbered_files(stale).at(0);
  });
}

bool uses_draft_palette(const ProjectTable& table, const Draft& draft) {
  const std::optional<PaletteOptions> palette = table.job.palette();
  return palette && palette->palette == draft.palette_file;
}

const ProjectTable* find_colormap(const Project& project, const Draft& draft) {
  const ProjectTable* found = nullptr;
  for (const ProjectTable& table : project.tables) {
    if (table.kind->name != "colormap" || !uses_draft_palette(table, draft)) continue;
    if (id_of(table, project) == draft.colormap) return &table;
    if (found == nullptr || table.line < found->line) found = &table;
  }
  return found;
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
  return project;
}

std::string id_of(const ProjectTable& table, const Project& project) {
  const auto twins = std::ranges::count_if(project.tables, [&](const ProjectTable& other) {
    return other.kind == table.kind && other.outputs == table.outputs && other.line < table.line;
  });
  return fmt::format("{} {} {}", table.kind->name, table.outputs.at(0).generic_string(), twins);
}

std::string output_of(const ProjectTable& table, const Project& project) {
  return path_from(project.file.parent_path(), table.outputs.at(0)).generic_string();
}

Path unused_name(const Path& folder, const std::string& name) {
  Path path = folder / (name + ".toml");
  for (int number = 2; file_status(path); ++number)
    path = folder / fmt::format("{}-{}.toml", name, number);
  return path;
}

}  // namespace palkiln
